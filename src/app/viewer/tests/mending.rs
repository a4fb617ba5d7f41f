//! Mends, their undo, and what happens to those that are not exported.

use super::opening::{house, image, reds};
use super::*;
use crate::asset::edit::{Offset, Section};
use crate::view::Up;

pub(super) const UNDO: Key = Key::Control('Z');
const REDO: Key = Key::Control('Y');

impl Viewer {
    pub(crate) fn mend(&mut self, mend: impl Into<Mend>) {
        self.apply(Action::File(Request::Mend(mend.into())));
        self.load();
    }

    pub(crate) fn clip_names(&self) -> String {
        self.playback.model().clips().iter().map(|clip| clip.name()).collect::<Vec<_>>().join(" ")
    }

    fn exported(&self, size: Size) -> crate::Model {
        self.source(size).unwrap().load().unwrap().into_model()
    }
}

pub(super) fn rename(old: &str, new: &str) -> Edit {
    Edit::RenameClip { old: old.into(), new: new.into() }
}

#[test]
fn clips_are_cut_renamed_and_deleted_and_undo_and_redo_read_no_file() {
    let (mut viewer, folder) = opened();
    viewer.apply(Action::Time(Step::Range([20.0, 80.0])));
    for (tick, key) in [(25.0, 'I'), (75.2, 'O')] {
        viewer.apply(Action::Time(Step::Seek(tick)));
        viewer.press(&[Key::Letter(key)]);
    }
    viewer.press(&[Key::Letter('C')]);
    assert_eq!(viewer.dialog.take(), Some(Dialog::Cut { name: "Slide_2".into(), ticks: [25, 75] }));
    drop(folder);
    viewer.mend(Mend::cut("Slide", vec![Section::new("Middle", 25..=75)]));
    assert_eq!((viewer.title().as_str(), viewer.playback.player.span()), ("*m2.x: Slide - xplay", 20.0..80.0));

    viewer.mend(rename("Middle", "0"));
    assert_eq!(viewer.playback.player.span(), 0.0..50.0);
    viewer.press(&[Key::Letter('W'), Key::Letter('W'), Key::Delete]);
    assert_eq!(viewer.clip_names(), "Slide 0");
    viewer.press(&[UNDO, Key::Letter('U')]);
    assert_eq!(viewer.clip_names(), "Slide Lift Middle");
    viewer.press(&[REDO]);
    assert_eq!((viewer.clip_names().as_str(), viewer.exported(Size::Own).clips().len()), ("Slide Lift 0", 3));
    viewer.press(&[UNDO; 5]);
    assert_eq!((viewer.clip_names().as_str(), viewer.title().starts_with('*')), ("Slide Lift", false));
    assert_eq!(viewer.camera().unwrap().up, Up::Y);
}

#[test]
fn a_clip_that_is_added_after_a_deletion_stays_also_where_it_is_the_deleted_one() {
    let (mut viewer, folder) = opened();
    let clips = folder.path().join("sink.x");
    std::fs::write(&clips, format!("xof 0303txt 0032 {}", clip("Sink", "1; 0;3;0,-3,0;;;"))).unwrap();
    for _ in 0..2 {
        viewer.press(&[Key::Delete]);
        viewer.take(&[&clips]);
        assert_eq!(viewer.clip_names(), "Lift Sink");
    }
    assert_eq!(viewer.exported(Size::Own).clips()[1].name(), "Sink");
}

#[test]
fn a_model_is_stood_up_and_flipped() {
    let (mut viewer, _folder) = opened();
    viewer.mend(Edit::FlipFaces);
    viewer.mend(Edit::Up(Up::Z));
    let bounds = viewer.playback.player.pose().bounds().unwrap();
    assert!(bounds.max[1].abs() < 1e-5 && (bounds.max[2] - 1.0).abs() < 1e-5, "{bounds:?}");
    viewer.press(&[UNDO]);
    assert!(viewer.playback.extent.areas.iter().all(|area| area.z > 0.0));
    viewer.press(&[UNDO]);
    assert!(viewer.playback.extent.areas.iter().all(|area| area.z < 0.0));
}

#[test]
fn a_texture_folder_counts_only_if_it_helps() {
    let [folder, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut viewer = Viewer::on(&house(folder.path()));
    viewer.mend(Mend::texture_folder(far.path().into()));
    assert!(matches!(viewer.notice, Some(Notice::Failed(_))) && viewer.session.history().is_none());
    image(far.path(), "wall.png", 7);
    viewer.mend(Mend::texture_folder(far.path().into()));
    assert_eq!(reds(&viewer), [Some(7), None]);
}

#[test]
fn a_model_that_names_no_texture_wears_each_image_in_turn_and_undo_goes_back() {
    let (mut viewer, _folder) = opened();
    let far = tempfile::tempdir().unwrap();
    for red in [1, 2, 3] {
        let path = image(far.path(), &format!("{red}.png"), red);
        match red {
            3 => viewer.chosen(FileUse::Image { owner: 0, texture: None }, vec![path]),
            _ => viewer.take(&[&path]),
        }
        viewer.load();
        assert_eq!(reds(&viewer), [Some(red)]);
    }
    for red in [Some(2), Some(1), None] {
        viewer.press(&[UNDO]);
        assert_eq!(reds(&viewer), [red]);
    }
}

#[test]
fn a_file_that_is_cut_off_is_salvaged_and_that_is_undone() {
    let (mut viewer, folder) = opened();
    let text = model(4);
    std::fs::write(folder.path().join("M10.X"), &text[..text.len() - 20]).unwrap();
    viewer.press(&[Key::Right]);
    viewer.mend(Edit::Salvage);
    assert_eq!((viewer.can_mend(), viewer.playback.model().triangle_count()), (true, 2));
    viewer.press(&[UNDO]);
    assert!(viewer.is_broken());
}

#[test]
fn a_prop_plays_its_own_clip_is_moved_and_mended_and_is_exported_so() {
    let (mut viewer, folder) = opened();
    viewer.chosen(FileUse::Prop("Hand".into()), vec![folder.path().join("m1.x")]);
    viewer.press(&[Key::Letter('0')]);
    assert_eq!((&viewer.outline.rows()[2..], viewer.prop), (&[Row::Prop(0)][..], Some(0)));
    for height in [5.0, 10.0] {
        let offset = Offset { position: [0.0, height, 0.0], degrees: [0.0, 0.0, 90.0], scale: 2.0 };
        viewer.mend(viewer.attached(0).unwrap().moved(offset));
    }
    viewer.chosen(FileUse::Image { owner: 1, texture: None }, vec![image(folder.path(), "blade.png", 9)]);
    viewer.mend(Edit::FlipFaces);
    assert_eq!(viewer.session.history().unwrap().done.len(), 4, "the two moves are one");

    let top = |bounds: Option<crate::Bounds>| bounds.unwrap().max[1].round();
    assert_eq!(top(viewer.playback.player.pose().bounds()), 12.0);
    viewer.after(0.25);
    assert_eq!(top(viewer.playback.player.pose().bounds()), 14.0, "it slides along its own x");
    let exported = viewer.exported(Size::Own);
    assert_eq!((exported.triangle_count(), top(crate::Pose::rest(&exported).bounds())), (4, 12.0));
    assert_eq!(exported.textures()[0].image().unwrap().pixels()[0][0], 9);
    assert_eq!(top(crate::Pose::rest(&viewer.exported(Size::Scale(3.0))).bounds()), 36.0);
    viewer.mend(viewer.attached(0).unwrap().detached());
    assert_eq!((viewer.outline.rows().len(), viewer.prop), (2, None));
}

#[test]
fn a_hidden_subset_and_a_hidden_instance_are_not_exported_and_can_be_left_out_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let path = house(folder.path());
    let text = std::fs::read_to_string(&path).unwrap().replacen("Mesh {", "Mesh Walls {", 1);
    std::fs::write(&path, text + "Frame A { {Walls} } Frame B { {Walls} } Frame C { {Walls} }").unwrap();
    let mut viewer = Viewer::on(&path);
    viewer.apply(Action::Show { instance: InstanceId::new(0), subset: None, shown: false });
    viewer.apply(Action::Show { instance: InstanceId::new(2), subset: Some(0), shown: false });
    let drawn = |model: &crate::Model| {
        let mut drawn = Vec::new();
        for instance in model.instances() {
            for subset in model.meshes()[instance.mesh().index()].subsets() {
                let texture = model.materials()[subset.material().index()].texture().unwrap();
                let frame = model.frames()[instance.frame().unwrap().index()].name();
                drawn.push(format!("{frame} {}", model.textures()[texture.index()].name()));
            }
        }
        drawn
    };
    let wanted = ["B wall.bmp", "B roof.bmp", "C roof.bmp"];
    assert_eq!(drawn(&viewer.exported(Size::Own)), wanted);
    viewer.mend(Mend::new("Left out", viewer.edits_for_hidden()));
    assert_eq!(
        (drawn(viewer.playback.model()), viewer.edits_for_hidden()),
        (wanted.map(String::from).into(), Vec::new())
    );
}

#[test]
fn a_foreign_clip_that_is_dropped_is_retargeted_and_its_match_is_corrected() {
    let folder = tempfile::tempdir().unwrap();
    let knight = std::fs::read_to_string("data/knight.x").unwrap();
    let renames = [("L_", "Left"), ("R_", "Right"), ("Hips", "Pelvis"), ("Chest", "Spine"), ("Head", "Skull")];
    let other = renames.iter().fold(knight, |text, (old, new)| text.replace(old, new));
    let path = folder.path().join("other.x");
    std::fs::write(&path, other.replace("Skuller", "Header")).unwrap();
    let mut viewer = Viewer::on(Path::new("data/knight.x"));
    viewer.chosen(FileUse::Clips, vec![path]);
    viewer.load();
    assert_eq!(viewer.playback.clips.len(), 6, "{:?}", viewer.notice);
    let partner = |viewer: &Viewer| {
        viewer.bone_matches()[0].pairs.iter().find(|pair| pair.0 == "LeftHand").map(|pair| pair.1.clone())
    };
    assert_eq!(partner(&viewer).as_deref(), Some("L_Hand"));
    viewer.mend(viewer.bone_matches()[0].paired("LeftHand", ""));
    assert_eq!((partner(&viewer), viewer.exported(Size::Own).clips().len()), (None, 6));
    drop(folder);
    viewer.press(&[UNDO]);
    assert!(partner(&viewer).is_some());
}

#[test]
fn foreign_clips_for_what_is_no_humanoid_are_refused_in_plain_words() {
    let (mut viewer, _folder) = opened();
    viewer.mend(Mend::add_clips(vec!["data/knight.x".into()]));
    assert!(
        matches!(&viewer.notice, Some(Notice::Failed(text)) if text.contains("another skeleton") && !text.contains("--"))
    );
    assert_eq!(viewer.title(), "m2.x: Slide - xplay");
}

#[test]
fn a_garment_moves_with_the_body_and_is_exported_with_it() {
    let mut viewer = Viewer::on(Path::new("data/knight.x"));
    let (triangles, frames) = (viewer.playback.model().triangle_count(), viewer.playback.model().frames().len());
    viewer.chosen(FileUse::Garment, vec!["data/knight.x".into()]);
    viewer.load();
    let exported = viewer.exported(Size::Own);
    let [body, garment] = exported.instances() else { panic!("{:?}", viewer.notice) };
    assert_eq!((exported.triangle_count(), garment.joints()), (2 * triangles, body.joints()));
    assert!(exported.frames().len() <= frames + 1);
}

#[test]
fn an_edited_copy_goes_back_into_its_original_and_is_offered_in_that_format() {
    use crate::export::{Exporter, Format};
    let (mut viewer, folder) = opened();
    let [original, copy] = ["m1.x", "copy.glb"].map(|name| folder.path().join(name));
    let edited = Loader::new().edit(Edit::RemoveClip("Slide".into())).load_asset(&original).unwrap();
    Exporter::new(Format::Glb).save(&edited, &copy).unwrap();
    viewer.take(&[&copy]);
    viewer.chosen(FileUse::Original(crate::Take::All), vec![original]);
    viewer.load();
    assert!(matches!(&viewer.notice, Some(Notice::Mended(text)) if text.contains("Slide")), "{:?}", viewer.notice);
    let format = viewer.original_format().unwrap();
    assert_eq!((format.as_str(), viewer.export_name(format)), ("txt", "m1-mended.x".into()));
    assert_eq!(viewer.exported(Size::Own).clips()[0].ticks(), 100.0);
}

#[test]
fn messages_name_no_flag() {
    let message = "texture \"a --b; c\" was not found; use --texture-dir or --relink; the surface is white";
    assert_eq!(without_flags(message), "texture \"a --b; c\" was not found; the surface is white");
}
