//! The FBX reader, over `ufbx`. OBJ comes out of that library in the same form, and takes the same way from there.

pub(crate) mod census;
mod images;
mod lifting;
mod materials;
mod meshes;
mod plain_curves;
mod plain_takes;
mod records;
mod takes;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DQuat, DVec3, Mat4, Vec3};
use ufbx::{ErrorType, LoadOpts, Scene, SceneRoot, WarningType};

use crate::asset::{Asset, Encoding, Frame, FrameId, IDENTITY, Label, MeshId, Placement};
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings, limits};
use crate::formats::import::{
    Budget, LeftOut, Neighbours, add_clips, allow_for_mirroring_clips, allow_for_mirrors, check_name, cut_off,
    malformed, space,
};
use crate::turns;
use images::Images;
use lifting::Curves;
use materials::Materials;
pub(crate) use materials::Writer;
use plain_curves::PlainCurve;

const BINARY_MAGIC: &[u8] = b"Kaydara FBX Binary";
/// Stands before a `#` that is part of a name in an OBJ file. Unicode keeps it free for such uses.
pub(crate) const NOT_A_COMMENT: char = '\u{fdd0}';

pub(crate) fn read(bytes: &[u8], neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<Asset> {
    let text = (!bytes.starts_with(BINARY_MAGIC)).then(|| neighbours.decode(bytes));
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let budget = Budget::for_input(bytes.len());
    match &text {
        Some(text) => census::check_text(text, &budget)?,
        None => census::check_binary(bytes, &budget)?,
    }
    let from_blender = memchr::memmem::find(&bytes[..bytes.len().min(2048)], b"Blender").is_some();
    let options = || LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // Blender states centimetres and scales its objects by 100, which this undoes.
        space_conversion: match from_blender {
            true => ufbx::SpaceConversion::AdjustTransforms,
            false => ufbx::SpaceConversion::ModifyGeometry,
        },
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    };
    let memory = memory_limit(bytes.len(), if text.is_some() { Encoding::Text } else { Encoding::Binary });
    let curves = if text.is_none() { Curves::of(bytes) } else { None };
    let (scene, curves) = load_beside_curves(bytes, curves, |bytes| load(bytes, options(), memory, "FBX"))?;
    let writer = Writer::named_in(&scene.metadata.creator);
    to_asset(&scene, &curves, writer, bytes.len(), &budget, neighbours, warnings)
}

/// The scene, and the curves that stand in for its own: all or none.
fn load_beside_curves<'a>(
    file: &'a [u8],
    curves: Option<Curves<'a>>,
    load: impl Fn(&[u8]) -> Result<SceneRoot>,
) -> Result<(SceneRoot, Vec<PlainCurve<'a>>)> {
    let Some(curves) = curves else { return Ok((load(file)?, Vec::new())) };
    if let Some(shortened) = curves.without_any_keys() {
        let scene = load(&shortened)?;
        if plain_takes::suit(&scene, curves.plain()) {
            return Ok((scene, curves.into_plain()));
        }
    }
    let shortened = curves.without_still_keys();
    drop(curves);
    Ok((load(shortened.as_deref().unwrap_or(file))?, Vec::new()))
}

/// Bounds the memory that compressed arrays and short lines can ask for.
pub(crate) fn memory_limit(input_bytes: usize, encoding: Encoding) -> usize {
    input_bytes.saturating_mul(if encoding.is_binary() { 256 } else { 64 }).saturating_add(256 << 20)
}

fn allocator(memory_limit: usize) -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit, ..ufbx::AllocatorOpts::default() }
}

/// `ufbx` opens no file by itself.
pub(crate) fn load(bytes: &[u8], options: LoadOpts<'_>, memory_limit: usize, format: &str) -> Result<SceneRoot> {
    let options = LoadOpts {
        progress_cb: ufbx::ProgressCb::Ref(&offer_turn),
        temp_allocator: allocator(memory_limit),
        result_allocator: allocator(memory_limit),
        node_depth_limit: limits::DEPTH as u32,
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        generate_missing_normals: true,
        normalize_normals: true,
        skip_mesh_parts: true,
        ..options
    };
    ufbx::load_memory(bytes, options).map_err(|cause| failure(&cause, format))
}

fn offer_turn(progress: &ufbx::Progress) -> ufbx::ProgressResult {
    turns::offer_within_file(progress.bytes_read as usize, progress.bytes_total as usize);
    ufbx::ProgressResult::Continue
}

fn failure(cause: &ufbx::Error, format: &str) -> Error {
    match cause.type_ {
        ErrorType::EmptyFile => cut_off("it is empty"),
        ErrorType::TruncatedFile | ErrorType::Io => cut_off("it ends inside its data"),
        ErrorType::MemoryLimit | ErrorType::AllocationLimit => {
            Error::limit("256 MiB", "of memory, and 64 bytes more for each byte of a text file or 256 of a binary one")
        }
        ErrorType::OutOfMemory => Error::new(ErrorKind::Limit, "there is not enough memory"),
        ErrorType::NodeDepthLimit => Error::limit(limits::DEPTH, "frames inside one another"),
        ErrorType::Unknown => malformed(format!("the {format} data is damaged or cut off")),
        _ => malformed(format!("this cannot be read as {format}: {}", cause.description.to_lowercase())),
    }
}

pub(crate) fn to_asset(
    scene: &Scene,
    curves: &[PlainCurve<'_>],
    writer: Writer,
    input_bytes: usize,
    budget: &Budget,
    neighbours: &Neighbours<'_>,
    warnings: &mut Warnings,
) -> Result<Asset> {
    let mut asset = Asset::default();
    asset.origin.encoding = if scene.metadata.ascii { Encoding::Text } else { Encoding::Binary };
    let mut left_out = left_out(scene);
    pass_on_warnings(scene, warnings);
    for element in &scene.elements {
        check_name(&element.name)?;
        budget.spend_on_name(&element.name)?;
    }
    let frames = add_frames(scene, &mut asset);
    let images = Images::new(neighbours, budget, warnings);
    let mut materials = Materials::read(scene, writer, images, &mut asset, &mut left_out)?;
    let hidden = hidden_nodes(scene);

    let mut made: HashMap<(u32, Vec<u32>), Placement> = HashMap::new();
    for node in &scene.nodes {
        let Some(stated) = &node.mesh else { continue };
        left_out.add_if(hidden[node.element.typed_id as usize], "hidden meshes");
        if hidden[node.element.typed_id as usize] {
            continue;
        }
        let frame = frames[node.element.typed_id as usize];
        let material_ids = node.materials.iter().map(|material| material.element.typed_id).collect();
        let variant = (stated.element.typed_id, material_ids);
        if !made.contains_key(&variant) {
            let slots = materials.slots(node, stated, &mut asset);
            let (mesh, bones) = meshes::read(stated, &slots, &frames, budget, &mut left_out)?;
            made.insert(variant.clone(), Placement { mesh: MeshId::new(asset.meshes.len()), frame, bones });
            asset.meshes.push(Arc::new(mesh));
        }
        let placement = &made[&variant];
        budget.spend(placement.bones.len(), 1)?;
        if !asset.meshes[placement.mesh.index()].faces.sizes.is_empty() {
            asset.placements.push(Placement { frame, ..placement.clone() });
        }
    }
    allow_for_mirrors(&mut asset, budget)?;
    let takes = takes::read(scene, curves, &frames, memory_limit(input_bytes, asset.origin.encoding), budget)?;
    add_clips(&mut asset, takes, Some(scene.settings.frames_per_second), &scene.metadata.creator, budget)?;
    allow_for_mirroring_clips(&mut asset);
    left_out.warn(warnings);
    Ok(asset)
}

/// Returns the frame of each node. The root has none unless it does something.
fn add_frames(scene: &Scene, asset: &mut Asset) -> Vec<Option<FrameId>> {
    let mut frames = vec![None; scene.nodes.len()];
    let mut waiting = vec![(scene.root_node.as_ref(), None)];
    while let Some((node, parent)) = waiting.pop() {
        let local = space::matrix(matrix(&node.node_to_parent));
        let mut own = None;
        if !node.is_root || local != IDENTITY {
            own = Some(FrameId::new(asset.frames.len()));
            asset.frames.push(Frame::new(label(node), parent, local));
        }
        frames[node.element.typed_id as usize] = own;
        waiting.extend(node.children.iter().rev().map(|child| (child.as_ref(), own)));
    }
    frames
}

/// `ufbx` adds nodes for what a plain tree cannot say. They need names for the clips of other files to find them.
fn label(node: &ufbx::Node) -> Label {
    match &node.parent {
        Some(parent) if node.is_scale_helper => Label::named(&format!("{}_scale", parent.element.name)),
        Some(parent) if node.is_geometry_transform_helper => Label::named(&format!("{}_mesh", parent.element.name)),
        _ => label_of(&node.element),
    }
}

fn label_of(element: &ufbx::Element) -> Label {
    Label::named(&element.name.replace(NOT_A_COMMENT, ""))
}

/// For each node, whether it is hidden and no key shows it. A file in which every mesh is hidden shows them all.
fn hidden_nodes(scene: &Scene) -> Vec<bool> {
    // In other programs, a node hides alone.
    let is_inherited = scene.metadata.original_application.name.contains("Maya");
    let mut hidden: Vec<bool> = scene.nodes.iter().map(|node| !node.visible).collect();
    for animated in scene.anim_layers.iter().flat_map(|layer| &layer.anim_props) {
        let shows = animated.anim_value.curves.iter().flatten().any(|curve| curve.max_value > 0.0);
        if shows && animated.prop_name == "Visibility" && animated.element.type_ == ufbx::ElementType::Node {
            hidden[animated.element.typed_id as usize] = false;
        }
    }
    // Parents come before their children.
    for node in
        scene.nodes.iter().filter(|node| is_inherited || node.is_geometry_transform_helper || node.is_scale_helper)
    {
        hidden[node.element.typed_id as usize] |=
            node.parent.as_ref().is_some_and(|parent| hidden[parent.element.typed_id as usize]);
    }
    if scene.nodes.iter().all(|node| node.mesh.is_none() || hidden[node.element.typed_id as usize]) {
        hidden.fill(false);
    }
    hidden
}

fn left_out(scene: &Scene) -> LeftOut {
    let mut left_out = LeftOut::default();
    left_out.add_if(!scene.cameras.is_empty(), "cameras");
    left_out.add_if(!scene.lights.is_empty(), "lights");
    left_out.add_if(!scene.blend_deformers.is_empty(), "morph targets");
    left_out.add_if(!scene.cache_deformers.is_empty(), "geometry caches");
    left_out.add_if(!scene.constraints.is_empty(), "constraints");
    left_out.add_if(!scene.nurbs_surfaces.is_empty(), "NURBS surfaces");
    left_out.add_if(!scene.nurbs_curves.is_empty() || !scene.line_curves.is_empty(), "curves");
    let blends_rotations = |skin: &ufbx::SkinDeformer| skin.skinning_method == ufbx::SkinningMethod::DualQuaternion;
    left_out.add_if(scene.skin_deformers.iter().any(|skin| blends_rotations(skin)), "dual quaternion skinning");
    for animated in scene.anim_layers.iter().flat_map(|layer| &layer.anim_props) {
        let changes = animated.anim_value.curves.iter().flatten().any(|curve| curve.min_value != curve.max_value);
        left_out.add_if(changes && animated.prop_name == "Visibility", "keys that hide and show");
        left_out.add_if(changes && animated.element.type_ == ufbx::ElementType::Material, "keys of materials");
    }
    left_out
}

fn pass_on_warnings(scene: &Scene, warnings: &mut Warnings) {
    for warning in &scene.metadata.warnings {
        let (code, message) = match warning.type_ {
            WarningType::TruncatedArray | WarningType::MissingGeometryData => {
                (WarningCode::MissingValues, "a mesh has fewer values than it needs")
            }
            WarningType::BadUnicode => {
                (WarningCode::Renamed, "some names are not UTF-8; their other letters are replaced")
            }
            _ => continue,
        };
        warnings.add(code, None, warning.count, || message.into());
    }
}

fn vector(vector: ufbx::Vec3) -> Vec3 {
    wide(vector).as_vec3()
}

fn wide(vector: ufbx::Vec3) -> DVec3 {
    DVec3::new(vector.x, vector.y, vector.z)
}

fn quaternion(rotation: ufbx::Quat) -> DQuat {
    DQuat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w)
}

fn matrix(matrix: &ufbx::Matrix) -> Mat4 {
    let ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = *matrix;
    let columns = [m00, m10, m20, 0.0, m01, m11, m21, 0.0, m02, m12, m22, 0.0, m03, m13, m23, 1.0];
    Mat4::from_cols_array(&columns.map(|value| value as f32))
}
