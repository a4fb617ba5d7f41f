//! Mends, their undo, and what happens to those that are not exported.

use super::opening::{house, image, reds};
use super::*;
use crate::view::Up;

impl Viewer {
    fn mend(&mut self, mend: Mend) {
        self.apply(mend.into());
        self.load();
    }

    /// Answers the dialog that asks for a clip's name.
    fn name(&mut self, typed: &str) {
        let Some(Dialog::Name(mut mend)) = self.dialog.take() else { panic!("no name is asked for") };
        if let Mend::Cut { name, .. } | Mend::Rename { name, .. } = &mut mend {
            *name = typed.into();
        }
        self.mend(mend);
    }

    fn clip_names(&self) -> String {
        self.playback.model().clips().iter().map(|clip| clip.name()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn clips_are_cut_renamed_and_deleted_with_undo_and_redo() {
    let (mut viewer, _folder) = opened();
    for (tick, key) in [(25.0, 'I'), (75.2, 'O')] {
        viewer.apply(Action::Time(Step::Seek(tick)));
        viewer.press(&[Key::Letter(key)]);
    }
    viewer.press(&[Key::Letter('C')]);
    viewer.name("Middle");
    assert_eq!((viewer.title().as_str(), viewer.playback.player.span()), ("*m2.x: Middle - xplay", 0.0..50.0));
    viewer.assert_after(0.0, 1.0, 0.0);

    viewer.press(&[Key::F2]);
    viewer.name("0");
    viewer.press(&[Key::Letter('W'), Key::Letter('W'), Key::Delete]);
    assert_eq!(viewer.clip_names(), "Slide 0");
    viewer.press(&[Key::Letter('U'); 2]);
    assert_eq!(viewer.clip_names(), "Slide Lift Middle");
    viewer.press(&[Key::Control('U')]);
    assert_eq!(viewer.clip_names(), "Slide Lift 0");
    viewer.press(&[Key::Letter('U'); 5]);
    assert_eq!((viewer.clip_names().as_str(), viewer.title().starts_with('*')), ("Slide Lift", false));
}

#[test]
fn a_model_is_stood_up_and_flipped() {
    let (mut viewer, _folder) = opened();
    viewer.mend(Mend::FlipFaces);
    viewer.mend(Mend::Stand(Up::Z));
    let bounds = viewer.playback.player.pose().bounds().unwrap();
    assert!(bounds.max[1].abs() < 1e-5 && (bounds.max[2] - 1.0).abs() < 1e-5, "{bounds:?}");
    viewer.press(&[Key::Letter('U')]);
    assert!(viewer.playback.extent.areas.iter().all(|area| area.z > 0.0));
    viewer.press(&[Key::Letter('U')]);
    assert!(viewer.playback.extent.areas.iter().all(|area| area.z < 0.0));
}

#[test]
fn a_texture_folder_counts_only_if_it_helps() {
    let [folder, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut viewer = Viewer::on(&house(folder.path()));
    viewer.mend(Mend::TextureFolder(far.path().into()));
    assert!(matches!(viewer.notice, Some(Notice::Failed(_))) && viewer.session.history().is_none());
    image(far.path(), "wall.png", 7);
    viewer.mend(Mend::TextureFolder(far.path().into()));
    assert_eq!(reds(&viewer), [Some(7), None]);
}

#[test]
fn a_prop_is_in_the_tree_plays_its_own_clip_and_is_exported() {
    let (mut viewer, folder) = opened();
    viewer.mend(Mend::Attach { path: folder.path().join("m1.x"), bone: "Hand".into() });
    assert_eq!(viewer.outline.rows()[2..], [Row::Prop(0)]);
    viewer.press(&[Key::Letter('0')]);
    viewer.after(0.25);
    let (_, prop) = viewer.playback.player.pose().attachments().next().unwrap();
    assert_eq!(prop.world(FrameId::new(0))[12], 1.0);
    let source = viewer.source().unwrap();
    assert_eq!(source.loader.load(&source.path).unwrap().triangle_count(), 4);
    viewer.mend(Mend::Detach(0));
    assert_eq!(viewer.outline.rows().len(), 2);
}

#[test]
fn escape_closes_what_is_open_and_asks_only_about_mends_that_were_not_exported() {
    let (mut viewer, folder) = opened();
    viewer.press(&[Key::Letter('H'), Key::Control('E')]);
    assert_eq!([(); 3].map(|()| viewer.apply(Action::Escape)), [None, None, Some(Effect::Exit)]);

    viewer.mend(Mend::FlipFaces);
    viewer.press(&[Key::Right]);
    assert_eq!((viewer.apply(Action::Escape), viewer.dialog.take()), (None, Some(Dialog::Unsaved)));
    viewer.press(&[Key::Left]);
    assert_eq!(viewer.title(), "*m2.x: Slide - xplay", "the mend was kept");
    let saved = vec![(folder.path().join("m2.x"), viewer.source().unwrap().mends)];
    viewer.finish_work(Report { saved, ..Report::default() });
    assert_eq!(viewer.apply(Action::Escape), Some(Effect::Exit));
}

#[test]
fn a_folder_takes_the_general_mends_only_when_asked() {
    let (mut viewer, _folder) = opened();
    viewer.mend(Mend::FlipFaces);
    viewer.press(&[Key::Delete]);
    let edits = |alike| viewer.sources(alike).iter().map(|source| source.loader.edits.len()).collect::<Vec<_>>();
    assert_eq!([edits(false), edits(true)], [[0, 2, 0], [1, 2, 1]]);
}
