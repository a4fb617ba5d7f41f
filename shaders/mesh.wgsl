// Direct3D 9's fixed pipeline: lit for each vertex, in gamma space. The output has premultiplied alpha.

// The most bones that a vertex has; 5 stands for any number above 4.
override BONES: u32;
override TEXTURED: bool;
// Colours the surface by the weight of the marked bone.
override WEIGHTS: bool;
// Adds light from above and at the rim, and leaves a glowing material room for its shading.
override STUDIO: bool;
// Back faces are lit as the other side of the surface.
override LIT_BACK: bool;
// The diffuse colour shows as it is.
override UNLIT: bool;
// These two have the values of `Pass` and `SecondMap` in src/render/programs.rs.
override PASS: u32;
override SECOND_MAP: u32;

const PASS_OPAQUE = 0u;
const PASS_MASKED = 1u;
const PASS_BLENDED = 2u;
const PASS_ADDED = 3u;
const PASS_SELECTION = 4u;
const PASS_WIRE = 5u;

const SPHERE_MULTIPLIED = 1u;
const SPHERE_ADDED = 2u;
const LIGHT_MULTIPLIED = 3u;
const LIGHT_DOUBLED = 4u;
const LIGHT_ADDED = 5u;

// The width of both tables.
const ROW = 1024u;

struct Picture {
    to_clip: mat4x4f,
    eye: vec4f,
    right: vec4f,
    up: vec4f,
    // w is 1 if normals are normalised.
    ambient: vec4f,
    key_towards: vec4f,
    // w is the brightness of highlights.
    key_color: vec4f,
    fill_towards: vec4f,
    fill_color: vec4f,
}

@group(0) @binding(0) var<uniform> picture: Picture;
// Four texels for each matrix: three rows, and then 1 in x if its bone is the marked one.
@group(1) @binding(0) var palette: texture_2d<f32>;
// The influences after a vertex's first four: a bone, and the bits of a weight.
@group(1) @binding(1) var more_influences: texture_2d<u32>;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;
@group(3) @binding(0) var second_map: texture_2d<f32>;
@group(3) @binding(1) var second_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The first set, and the second.
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
    // A range of `more_influences`.
    @location(6) more: vec2u,
}

struct Part {
    @location(7) diffuse: vec4f,
    @location(8) specular_power: vec4f,
    @location(9) emissive_cutoff: vec4f,
    @location(10) first_matrix: u32,
}

struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) specular_cutoff: vec4f,
    // In the image, and in the second map.
    @location(2) uvs: vec4f,
    @location(3) back_color: vec3f,
}

// The rows of a 3x4 matrix, and the marked bone's share in it.
struct Rows {
    x: vec4f,
    y: vec4f,
    z: vec4f,
    marked: f32,
}

fn add_bone(sum: Rows, matrix: u32, weight: f32) -> Rows {
    let at = vec2u(matrix * 4u % ROW, matrix * 4u / ROW);
    var rows = sum;
    rows.x += weight * textureLoad(palette, at, 0);
    rows.y += weight * textureLoad(palette, at + vec2u(1u, 0u), 0);
    rows.z += weight * textureLoad(palette, at + vec2u(2u, 0u), 0);
    if WEIGHTS {
        rows.marked += weight * textureLoad(palette, at + vec2u(3u, 0u), 0).x;
    }
    return rows;
}

fn blend_bones(vertex: Vertex, first: u32) -> Rows {
    var rows = add_bone(Rows(), first + vertex.bones.x, vertex.weights.x);
    if BONES > 1u {
        rows = add_bone(rows, first + vertex.bones.y, vertex.weights.y);
    }
    if BONES > 2u {
        rows = add_bone(rows, first + vertex.bones.z, vertex.weights.z);
    }
    if BONES > 3u {
        rows = add_bone(rows, first + vertex.bones.w, vertex.weights.w);
    }
    if BONES > 4u {
        for (var index = vertex.more.x; index < vertex.more.y; index++) {
            let influence = textureLoad(more_influences, vec2u(index % ROW, index / ROW), 0);
            rows = add_bone(rows, first + influence.x, bitcast<f32>(influence.y));
        }
    }
    return rows;
}

// Safe for vectors whose squared length a float cannot hold, and for zero.
fn unit(vector: vec3f) -> vec3f {
    let size = abs(vector);
    let scaled = vector / max(max(size.x, size.y), max(size.z, 1e-37));
    return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-20));
}

// Through the cofactor matrix, as in src/anim/batched.rs. Divided by the determinant, it is the inverse transpose.
fn turn_normal(rows: Rows, normal: vec3f) -> vec3f {
    let first = cross(rows.y.xyz, rows.z.xyz);
    let turned = normal * mat3x3f(first, cross(rows.z.xyz, rows.x.xyz), cross(rows.x.xyz, rows.y.xyz));
    return select(turned / max(abs(dot(rows.x.xyz, first)), 1e-30), unit(turned), picture.ambient.w > 0.0);
}

// From blue for no weight, through green, to red for all of it.
fn heat(weight: f32) -> vec3f {
    return saturate(vec3f(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight)) * 0.85 + 0.1;
}

fn surface_color(diffuse: vec3f, emissive: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    if UNLIT {
        return saturate(diffuse);
    }
    let light = picture.ambient.rgb
        + picture.key_color.rgb * max(dot(normal, picture.key_towards.xyz), 0.0)
        + picture.fill_color.rgb * max(dot(normal, picture.fill_towards.xyz), 0.0);
    if !STUDIO {
        return saturate(diffuse * light + emissive);
    }
    let sky = 0.07 * dot(normal, picture.up.xyz);
    let color = (diffuse * (light + sky) + emissive) / max(diffuse + emissive, vec3f(1.0));
    // A faint sheen shows the shape of black.
    let rim = 1.0 - abs(dot(normal, to_eye));
    let sheen = 0.1 * rim * rim + 0.08 * max(dot(normal, picture.key_towards.xyz), 0.0);
    return saturate(color + sheen * saturate(1.0 - 3.0 * dot(diffuse + emissive, vec3f(0.3, 0.6, 0.1))));
}

@vertex
fn light_vertex(vertex: Vertex, part: Part) -> Lit {
    let rows = blend_bones(vertex, part.first_matrix);
    let position = vec4f(vertex.position, 1.0) * mat3x4f(rows.x, rows.y, rows.z);
    let to_eye = picture.eye.xyz - position;
    var lit: Lit;
    if PASS >= PASS_SELECTION {
        // A little towards the eye, to lie on the surface and not in it.
        lit.clip = picture.to_clip * vec4f(position + 0.001 * to_eye, 1.0);
        lit.color = select(vec4f(1.0), vec4f(0.0, 0.0, 0.0, 0.7), PASS == PASS_WIRE);
        return lit;
    }

    let normal = turn_normal(rows, vertex.normal);
    let halfway = unit(unit(to_eye) + picture.key_towards.xyz);
    let shine = pow(clamp(dot(normal, halfway), 1e-6, 1.0), part.specular_power.w) * picture.key_color.w;
    var specular = saturate(part.specular_power.rgb * select(0.0, shine, dot(normal, picture.key_towards.xyz) > 0.0));
    var diffuse = part.diffuse * vertex.color;
    var emissive = part.emissive_cutoff.rgb;
    if WEIGHTS {
        diffuse = vec4f(heat(rows.marked), 1.0);
        emissive = vec3f();
        specular = vec3f();
    }
    lit.clip = picture.to_clip * vec4f(position, 1.0);
    lit.color = vec4f(surface_color(diffuse.rgb, emissive, normal, unit(to_eye)), saturate(diffuse.a));
    lit.specular_cutoff = vec4f(specular, part.emissive_cutoff.w);
    lit.uvs = vertex.uvs;
    if SECOND_MAP == SPHERE_MULTIPLIED || SECOND_MAP == SPHERE_ADDED {
        let on_sphere = 0.5 + 0.5 * vec2f(dot(normal, picture.right.xyz), -dot(normal, picture.up.xyz));
        lit.uvs = vec4f(vertex.uvs.xy, on_sphere);
    }
    if LIT_BACK {
        lit.back_color = surface_color(diffuse.rgb, emissive, -normal, unit(to_eye));
    }
    return lit;
}

@fragment
fn shade_pixel(lit: Lit, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    if PASS >= PASS_SELECTION {
        return lit.color;
    }
    // Textures are premultiplied.
    var texel = vec4f(1.0);
    if TEXTURED {
        texel = textureSample(image, image_sampler, lit.uvs.xy);
    }
    var color = lit.color.rgb * texel.rgb;
    var specular = lit.specular_cutoff.rgb;
    if LIT_BACK && !front {
        color = lit.back_color * texel.rgb;
        specular = vec3f();
    }
    if SECOND_MAP == SPHERE_ADDED || SECOND_MAP == LIGHT_ADDED {
        specular += textureSample(second_map, second_sampler, lit.uvs.zw).rgb;
    } else if SECOND_MAP != 0u {
        let light = textureSample(second_map, second_sampler, lit.uvs.zw);
        color *= light.rgb * select(1.0, 2.0, SECOND_MAP == LIGHT_DOUBLED) + (1.0 - light.a);
    }
    color += specular * texel.a;

    if PASS == PASS_OPAQUE {
        return vec4f(color, 1.0);
    }
    let premultiplied = min(color, texel.aaa) * lit.color.a;
    if PASS == PASS_ADDED {
        // On a clear background, light needs some alpha to be seen at all.
        return vec4f(premultiplied, max(premultiplied.r, max(premultiplied.g, premultiplied.b)));
    }
    let alpha = texel.a * lit.color.a;
    if (alpha >= lit.specular_cutoff.w) != (PASS == PASS_MASKED) {
        discard;
    }
    if PASS == PASS_MASKED {
        return vec4f(color / max(texel.a, 1e-6), 1.0);
    }
    return vec4f(premultiplied, alpha);
}
