// Copies a texture onto a smaller one. At half the size, each pixel is the mean of four.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var filtered: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Point {
    let uv = array(vec2f(0.0), vec2f(0.0, 2.0), vec2f(2.0, 0.0))[index];
    return Point(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn pixel(point: Point) -> @location(0) vec4f {
    return textureSampleLevel(source, filtered, point.uv, 0.0);
}
