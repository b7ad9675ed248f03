// What every scene shader shares. All colours are linear: the target's format does the encoding.
// `Call` and `eye_of` come before this, from one-eye.wgsl or two-eyes.wgsl.

struct Globals {
    clip_from_world: array<mat4x4f, 2>,
    world_from_clip: array<mat4x4f, 2>,
    eyes: array<vec4f, 2>,
    // Into the shadow map's layers: scenery, people, and people within reach.
    shadow_from_world: array<mat4x4f, 3>,
    world_from_panel: mat4x4f,
    to_sun: vec3f,
    brightness: f32,
    shadow_texel_m: vec3f,
}

struct Material {
    base_color: vec4f,
    surface: u32,
    roughness: f32,
    cutout: u32,
    has_normals: u32,
    // The mean colour of each garment, with w = 1 if it may be dyed.
    dyes: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage, read> joints: array<mat4x4f>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var color_map: texture_2d<f32>;
@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(2) @binding(0) var shadow_map: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

const SUN = vec3f(1.5, 1.38, 1.2);
const ZENITH = vec3f(0.13, 0.3, 0.75);
const HORIZON = vec3f(0.62, 0.74, 0.9);

fn hash(cell: vec2f) -> f32 {
    var bits = bitcast<vec2u>(vec2i(cell)) * vec2u(1597334673u, 3812015801u);
    var mixed = (bits.x ^ bits.y) * 1597334673u;
    mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
    return f32(mixed >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), t.x);
    let high = mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + vec2f(1.0)), t.x);
    return mix(low, high, t.y);
}

fn sky(direction: vec3f) -> vec3f {
    return mix(HORIZON, ZENITH, sqrt(saturate(direction.y)));
}

// Sky from above, and sunlit paving from below.
fn ambient(normal: vec3f) -> vec3f {
    return mix(vec3f(0.4, 0.35, 0.29), vec3f(0.42, 0.48, 0.6), normal.y * 0.5 + 0.5);
}

// The share of sunlight, and how far to trust it: that falls to 0 at the layer's edge. `spread` softens the shadow.
fn lit_in_layer(layer: u32, position: vec3f, normal: vec3f, spread: f32) -> vec2f {
    // Stepping off the surface keeps it from shadowing itself.
    let lifted = position + (normal * 2.0 + globals.to_sun * 1.5) * spread * globals.shadow_texel_m[layer];
    let clip = (globals.shadow_from_world[layer] * vec4f(lifted, 1.0)).xyz;
    let edge = max(abs(clip.x), abs(clip.y));
    if edge >= 1.0 {
        return vec2f(1.0, 0.0);
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = spread / f32(textureDimensions(shadow_map).x);
    var lit = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = array(vec2f(1.1, 0.4), vec2f(-0.4, 1.1), vec2f(-1.1, -0.4), vec2f(0.4, -1.1))[tap];
        lit += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset * texel, layer, min(clip.z, 1.0));
    }
    return vec2f(lit * 0.25, 1.0 - smoothstep(0.85, 1.0, edge));
}

fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    let scenery = lit_in_layer(0u, position, normal, 1.0);
    let near = lit_in_layer(2u, position, normal, 1.4);
    var people = near.x;
    if near.y < 1.0 {
        let around = lit_in_layer(1u, position, normal, 1.0);
        people = mix(mix(1.0, around.x, around.y), near.x, near.y);
    }
    return mix(1.0, scenery.x, scenery.y) * people;
}

// Adds haze, then leaves mid-tones alone and rolls the highlights off.
fn develop(light: vec3f, distance_m: f32) -> vec3f {
    let hazy = mix(HORIZON, light, exp(-distance_m * distance_m / 40000.0));
    let over = max(hazy - 0.6, vec3f(0.0));
    return (hazy - over + 0.4 * over / (over + 0.4)) * globals.brightness;
}
