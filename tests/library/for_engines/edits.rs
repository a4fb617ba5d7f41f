//! Leaving parts out, posing, and the height.

use xplay::{Edit, ErrorKind, Offset};

use super::*;

fn armed() -> Asset {
    let part = |name: &str, texture: &str| {
        let mesh = square(&format!("MeshMaterialList {{ 1; 1; 0; {} }}", material("1;1;1", texture)));
        format!("Frame {name} {{ {mesh} }}")
    };
    let skin = |name: &str| {
        square(&[weights("Hand", &[0, 1], 1.0, 0.0), weights("Finger", &[2, 3], 1.0, 0.0)].concat())
            .replace("Mesh {", &format!("Mesh {name} {{"))
    };
    let hand = format!(
        "Frame Hand {{ Frame Finger {{ }} {} {} {} }}",
        part("Sword", "steel.png"),
        part("Round_Shield", "wood.png"),
        part("Spike_shield", "wood.png")
    );
    let clip = lift("Up", &["Sword", "Round_Shield", "Finger"]);
    with_images(
        &format!("{hand} {} {} {clip}", skin("Body"), skin("Hand")),
        &[("steel.png", [9; 4]), ("wood.png", [8; 4])],
    )
}

fn dropped(edit: Edit) -> xplay::Result<xplay::Model> {
    let mut asset = armed();
    asset.apply(&edit)?;
    Ok(read_back(&Exporter::new(TEXT).write(&asset, "a.x")?).to_model())
}

fn frames(model: &xplay::Model) -> Vec<&str> {
    model.frames().iter().map(|frame| frame.name()).collect()
}

#[test]
fn a_pattern_drops_frames_with_their_meshes_tracks_and_textures() {
    let model = dropped(Edit::Drop("*_SH?ELD".into())).unwrap();
    assert_eq!(frames(&model), ["Hand", "Finger", "Sword_"]);
    assert_eq!((model.meshes().len(), model.textures().len(), model.clips()[0].tracks().len()), (3, 1, 2));
}

#[test]
fn a_mesh_goes_without_the_bone_of_its_name() {
    let model = dropped(Edit::Drop("Hand".into())).unwrap();
    assert_eq!((model.meshes().len(), model.frames().len()), (4, 5));
    assert_eq!(dropped(Edit::DropMesh(0)).unwrap().meshes().len(), 4);
}

#[test]
fn what_a_dropped_bone_moved_follows_its_parent() {
    let model = dropped(Edit::Drop("finger".into())).unwrap();
    assert!(!frames(&model).contains(&"Finger"));
    assert_same_triangles(&triangles(&Pose::rest(&model)), &triangles(&Pose::rest(&armed().to_model())));
}

#[test]
fn a_wrong_name_is_an_error_and_an_idle_pattern_a_warning() {
    let error = dropped(Edit::Drop("Axe".into())).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.message().contains("\"Sword\""), "{error}");
    assert_eq!(dropped(Edit::DropMesh(5)).unwrap_err().kind(), ErrorKind::NotFound);
    let mut asset = armed();
    asset.apply(&Edit::Drop("Sword*d".into())).unwrap();
    assert!(asset.warnings().iter().any(|warning| warning.message().contains("no part \"Sword*d\"")));
}

#[test]
fn an_output_without_animation_has_the_pose_that_is_asked_for() {
    let source = knight();
    let posed = triangles(&pose_at(&source.to_model(), 1, 9.0));
    let still = |format| Exporter::new(format).pose("Walk", 0.3);
    for exporter in [still(TEXT).engine(Engine::Mmd), still(TEXT).engine(Engine::Bve), still(Format::Glb)] {
        let model = read_back(&exporter.write(&source, "out/a").unwrap()).to_model();
        assert!(model.clips().is_empty());
        assert_same_triangles(&triangles(&Pose::rest(&model)), &posed);
    }
}

#[test]
fn the_height_does_not_count_a_prop() {
    let mut bearer = asset(&format!("Frame Hand {{ {MESH} }}"));
    let offset = Offset { scale: 5.0, ..Offset::default() };
    bearer.apply(&Edit::Attach { prop: asset(MESH).into(), bone: "Hand".into(), offset }).unwrap();
    bearer.apply(&Edit::Height(4.0)).unwrap();
    assert_near(&Pose::rest(&bearer.to_model()).bounds().unwrap().max, &[10.0, 20.0, 0.0]);
}
