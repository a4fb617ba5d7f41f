//! Mends beyond one model and one run.

use super::mending::{UNDO, rename};
use super::opening::{house, image, reds};
use super::*;
use crate::mends::Mends;

impl Viewer {
    fn repeat_on_all(&mut self) {
        let mend = self.session.history().unwrap().done.last().unwrap().clone();
        let report = pollster::block_on(self.spreading(mend).run(&Progress::default(), async || {}));
        self.finish_work(report);
    }
}

#[test]
fn stored_mends_belong_to_a_file_s_place_and_content_and_to_every_window() {
    let (mut viewer, folder) = opened();
    viewer.press(&[Key::Delete]);
    let stored = viewer.update_mends(None).unwrap();
    let mut second = Viewer::on(&folder.path().join("m1.x"));
    second.mend(rename("Lift", "Rise"));
    let stored = second.update_mends(Some(&stored)).unwrap();
    assert!(second.update_mends(Some(&stored.replace("\"xplay_mends\": 1", "\"xplay_mends\": 2"))).is_err());

    let again = |name: &str| {
        let (mut viewer, _other) = opened();
        viewer.add_earlier_mends(Arc::new(Mends::from_bytes(stored.as_bytes(), None).unwrap()));
        viewer.load();
        assert_eq!(viewer.clip_names(), "Slide Lift", "a namesake elsewhere has none");
        viewer.take(&[&folder.path().join(name)]);
        viewer
    };
    assert_eq!(again("m1.x").clip_names(), "Slide Rise");
    let mut viewer = again("m2.x");
    assert_eq!((viewer.clip_names().as_str(), viewer.session.unsaved().len()), ("Lift", 0));
    viewer.press(&[UNDO]);
    assert_eq!(viewer.clip_names(), "Slide Lift");
    std::fs::write(folder.path().join("m2.x"), model(8)).unwrap();
    assert_eq!(again("m2.x").clip_names(), "Slide Lift");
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
fn a_stored_mend_of_a_clip_that_was_dropped_with_the_model_brings_that_clip_along() {
    let (mut viewer, folder) = opened();
    let [model, clips] = ["m1.x", "sink.x"].map(|name| folder.path().join(name));
    std::fs::write(&clips, format!("xof 0303txt 0032 {}", clip("Sink", "1; 0;3;0,-3,0;;;"))).unwrap();
    viewer.take(&[&model, &clips]);
    viewer.mend(rename("Sink", "Dive"));
    let stored = Arc::new(Mends::from_bytes(viewer.update_mends(None).unwrap().as_bytes(), None).unwrap());
    let again = || {
        let mut viewer = Viewer::on(&model);
        viewer.add_earlier_mends(stored.clone());
        viewer.load();
        viewer
    };
    assert_eq!(again().clip_names(), "Slide Lift Dive");

    std::fs::remove_file(&clips).unwrap();
    let mut viewer = again();
    assert!(viewer.session.error.is_some());
    viewer.apply(Action::File(Request::UndoAll));
    viewer.load();
    assert_eq!((viewer.clip_names().as_str(), viewer.can_mend()), ("Slide Lift", true));
}

#[test]
fn a_file_of_mends_is_loaded_for_the_listed_models() {
    let (mut viewer, folder) = opened();
    let file = folder.path().join("mends.json");
    let mut mends = Mends::default();
    for name in ["m1.x", "m2.x"] {
        mends.insert(folder.path().join(name), vec![rename("Lift", name)]).unwrap();
    }
    mends.save(&file).unwrap();
    viewer.chosen(FileUse::Mends, vec![folder.path().join("m1.x")]);
    assert!(matches!(&viewer.notice, Some(Notice::Failed(text)) if text.contains("no file of mends")));
    viewer.chosen(FileUse::Mends, vec![file]);
    for (key, names) in [(Key::Up, "Slide m2.x"), (Key::Left, "Slide m1.x")] {
        viewer.press(&[key]);
        assert_eq!(viewer.clip_names(), names);
    }
}
