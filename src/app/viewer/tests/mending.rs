//! Mends, their undo, and what happens to those that are not exported.

use super::opening::{house, image, reds};
use super::*;
use crate::asset::edit::{Offset, Section};
use crate::view::Up;

const UNDO: Key = Key::Control('Z');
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

    fn repeat_on_all(&mut self) {
        let mend = self.session.history().unwrap().done.last().unwrap().clone();
        let report = pollster::block_on(self.spreading(mend).run(&Progress::default(), async || {}));
        self.finish_work(report);
    }
}

fn rename(old: &str, new: &str) -> Edit {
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
            3 => viewer.chosen(Purpose::Image { owner: 0, texture: None }, vec![path]),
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
    viewer.chosen(Purpose::Prop("Hand".into()), vec![folder.path().join("m1.x")]);
    viewer.press(&[Key::Letter('0')]);
    assert_eq!((&viewer.outline.rows()[2..], viewer.prop), (&[Row::Prop(0)][..], Some(0)));
    for height in [5.0, 10.0] {
        let offset = Offset { position: [0.0, height, 0.0], degrees: [0.0, 0.0, 90.0], scale: 2.0 };
        viewer.mend(viewer.attached(0).unwrap().moved(offset));
    }
    viewer.chosen(Purpose::Image { owner: 1, texture: None }, vec![image(folder.path(), "blade.png", 9)]);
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
fn escape_closes_what_is_open_and_asks_only_about_mends_that_were_not_exported() {
    let (mut viewer, folder) = opened();
    viewer.press(&[Key::Letter('H'), Key::Control('E')]);
    viewer.notice = Some(Notice::Failed("no".into()));
    assert_eq!([(); 4].map(|()| viewer.apply(Action::Escape)), [None, None, None, Some(Effect::Exit)]);

    viewer.mend(Edit::FlipFaces);
    viewer.press(&[Key::Right]);
    assert_eq!(viewer.notice, None, "it went with its file");
    assert_eq!((viewer.apply(Action::Escape), viewer.dialog.take()), (None, Some(Dialog::Unsaved)));
    viewer.press(&[Key::Left]);
    assert_eq!(viewer.title(), "*m2.x: Slide - xplay", "the mend was kept");
    let saved = vec![(folder.path().join("m2.x"), viewer.source(Size::Own).unwrap().mends)];
    viewer.finish_work(Report { saved, ..Report::default() });
    assert_eq!([(); 2].map(|()| viewer.apply(Action::Escape)), [None, Some(Effect::Exit)]);
}

#[test]
fn a_mend_is_repeated_on_the_listed_models_that_it_helps_and_undone_there() {
    let [folder, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let first = house(folder.path());
    let [second, third] = ["second.x", "third.x"].map(|name| folder.path().join(name));
    std::fs::copy(&first, &second).unwrap();
    std::fs::write(&third, model(4)).unwrap();
    let mut viewer = Viewer::on(folder.path());
    viewer.mend(Mend::relink(vec![("roof.bmp".into(), image(far.path(), "tiles.png", 5))]));
    viewer.repeat_on_all();
    assert_eq!(viewer.session.unsaved(), [&first, &second]);
    viewer.press(&[Key::Right]);
    assert_eq!(reds(&viewer), [None, Some(5)]);
    viewer.apply(Action::UndoSpread);
    viewer.load();
    assert_eq!((reds(&viewer), viewer.session.unsaved()), (vec![None, None], vec![first.as_path()]));
}

#[test]
fn messages_name_no_flag() {
    let message = "texture \"a --b; c\" was not found; use --texture-dir or --relink; the surface is white";
    assert_eq!(without_flags(message), "texture \"a --b; c\" was not found; the surface is white");
}
