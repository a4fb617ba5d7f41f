// A line around what a mask covers, and a faint wash inside it. The output has premultiplied alpha.

@group(0) @binding(0) var mask: texture_2d<f32>;
@group(0) @binding(1) var mask_sampler: sampler;

// One triangle that covers the picture.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn covered(pixel: vec2f, size: vec2f) -> f32 {
    return textureSampleLevel(mask, mask_sampler, pixel / size, 0.0).r;
}

@fragment
fn outline(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(mask));
    // Half a pixel off, each sample is the mean of four.
    let reach = select(1.5, 2.5, size.y > 1200.0);
    let around = covered(pixel.xy + vec2f(reach, 0.5), size)
        + covered(pixel.xy - vec2f(reach, 0.5), size)
        + covered(pixel.xy + vec2f(-0.5, reach), size)
        + covered(pixel.xy - vec2f(-0.5, reach), size);
    let alpha = mix(saturate(1.2 * around), 0.1, covered(pixel.xy, size));
    return vec4f(1.0, 0.63, 0.12, 1.0) * alpha;
}
