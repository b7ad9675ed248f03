// The sky behind everything, and the panel in front.

struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn sky_vertex(call: Call) -> SkyPoint {
    let eye = eye_of(call);
    let corner = array(vec2f(-1.0, -1.0), vec2f(3.0, -1.0), vec2f(-1.0, 3.0))[call.vertex];
    // Depth is reversed, so 0 is infinitely far and the point there is a direction.
    let clip = vec4f(corner, 0.0, 1.0);
    return SkyPoint(clip, (globals.world_from_clip[eye] * clip).xyz);
}

@fragment
fn sky_fragment(point: SkyPoint) -> @location(0) vec4f {
    let ray = normalize(point.ray);
    let at = ray.xz / (max(ray.y, 0.0) + 0.2) * 1.6;
    let billow = 0.55 * noise(at) + 0.27 * noise(at * 2.3) + 0.12 * noise(at * 5.1) + 0.06 * noise(at * 11.7);
    let cloud = smoothstep(0.5, 0.78, billow) * smoothstep(0.0, 0.2, ray.y);
    let to_sun = saturate(dot(ray, globals.to_sun));
    let glare = SUN * (0.25 * pow(to_sun, 48.0) + 4.0 * smoothstep(0.9997, 0.9999, to_sun));
    return vec4f(develop(mix(sky(ray), vec3f(1.05), cloud) + glare, 0.0), 1.0);
}

struct PanelPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn panel_vertex(call: Call) -> PanelPoint {
    let uv = array(vec2f(0.0), vec2f(0.0, 1.0), vec2f(1.0), vec2f(0.0), vec2f(1.0), vec2f(1.0, 0.0))[call.vertex];
    let position = globals.world_from_panel * vec4f(uv.x - 0.5, 0.5 - uv.y, 0.0, 1.0);
    return PanelPoint(globals.clip_from_world[eye_of(call)] * position, uv);
}

@fragment
fn panel_fragment(point: PanelPoint) -> @location(0) vec4f {
    return textureSampleBias(color_map, smooth_sampler, point.uv, -0.5);
}
