// Unlit lines and triangles in world space. The output has premultiplied alpha.

// The first member of `Picture` in mesh.wgsl.
@group(0) @binding(0) var<uniform> to_clip: mat4x4f;
@group(1) @binding(0) var shadow: texture_2d<f32>;
@group(1) @binding(1) var shadow_sampler: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn place_point(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) uv: vec2f) -> Point {
    return Point(to_clip * vec4f(position, 1.0), vec4f(color.rgb * color.a, color.a), uv);
}

@fragment
fn plain(in: Point) -> @location(0) vec4f {
    return in.color;
}

@fragment
fn fading(in: Point) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.uv, in.uv));
    return in.color * inside * inside;
}

@fragment
fn shadowed(in: Point) -> @location(0) vec4f {
    return in.color * textureSampleLevel(shadow, shadow_sampler, in.uv, 0.0).r;
}
