// Unlit lines in world space.

// The first member of `Picture` in mesh.wgsl.
@group(0) @binding(0) var<uniform> to_clip: mat4x4f;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn place_point(@location(0) position: vec3f, @location(1) color: vec4f) -> Point {
    return Point(to_clip * vec4f(position, 1.0), color);
}

@fragment
fn color_pixel(point: Point) -> @location(0) vec4f {
    return point.color;
}
