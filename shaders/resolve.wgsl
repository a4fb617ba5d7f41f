// The mean of each pixel's four samples.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn average(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec2u(pixel.xy);
    let sum = textureLoad(samples, at, 0) + textureLoad(samples, at, 1) + textureLoad(samples, at, 2);
    return (sum + textureLoad(samples, at, 3)) / 4.0;
}
