//! The fields and dialogs that make mends.

use super::*;

const ROOMY: [f32; 2] = [1240.0, 900.0];

#[test]
fn a_typed_tick_rate_keeps_every_digit_and_is_exported() {
    let mut rig = Rig::new(opened().0, ROOMY);
    rig.fill("Tick rate", "375");
    rig.enter();
    assert_eq!(rig.viewer.session.history().unwrap().done.len(), 1);
    let exported = rig.viewer.source(Size::Own).unwrap().load().unwrap().into_model();
    assert_eq!(exported.clips()[1].ticks_per_second(), 375.0);
}

#[test]
fn typed_ticks_are_taken_as_they_are_whatever_the_marks_were() {
    let mut rig = Rig::new(opened().0, ROOMY);
    rig.apply(Action::Time(Step::MarkIn(Some(10.0))));
    rig.apply(Action::Time(Step::MarkOut(Some(20.0))));
    rig.click("Make clip");
    rig.fill("First tick", "81");
    assert!(rig.shows("would end before it starts"));
    rig.fill("Last tick", "100");
    rig.enter();
    assert_eq!(rig.viewer.session.history().unwrap().done[0].label, "Made \"Slide_2\" of ticks 81 to 100");
    assert_eq!(rig.viewer.clip_name(), Some("Slide"));
}

#[test]
fn the_wheel_zooms_the_timeline_about_the_pointer() {
    let mut rig = Rig::new(opened().0, ROOMY);
    let ruler = rig.place("Timeline");
    rig.frame(vec![Event::PointerMoved(ruler.lerp_inside(vec2(0.75, 0.5)))]);
    rig.frame(vec![Event::Zoom(4.0)]);
    let span = rig.viewer.playback.player.span();
    assert!((span.end - span.start - 25.0).abs() < 1e-3 && span.contains(&75.0), "{span:?}");
    rig.settle();
    rig.click("Part in view");
    assert!((rig.viewer.playback.player.span().start - 37.5).abs() < 0.5);
}

#[test]
fn a_prop_is_turned_by_typing_and_an_export_gets_a_height() {
    let mut rig = Rig::knight(ROOMY);
    rig.fill("Turn z", "-90");
    rig.enter();
    assert_eq!(rig.viewer.attached(0).unwrap().offset.degrees, [0.0, 0.0, -90.0]);

    rig.click("Export");
    rig.click("Height");
    rig.fill("Size", "69,5");
    rig.click("Height");
    rig.click("Export as…");
    assert!(matches!(rig.effects[..], [Effect::Save(Task::Export(settings))] if settings.size == Size::Height(69.5)));
}

#[test]
fn the_export_dialog_offers_every_format_with_its_engines_and_a_pose_where_there_is_no_animation() {
    use crate::export::{Engine, Format};
    let mut rig = Rig::new(opened().0, ROOMY);
    rig.apply(Action::Time(Step::Seek(25.0)));
    for format in Format::all() {
        rig.apply(Action::Open(Dialog::Export));
        rig.click(&format!(".{}", format.extension()));
        for engine in Engine::ALL.iter().filter(|engine| engine.formats().contains(&format)) {
            rig.place(engine.name());
        }
    }
    for control in [".x", "BVE", "In the pose on the screen, not at rest", "Export as…"] {
        rig.click(control);
    }
    let [Effect::Save(Task::Export(settings))] = rig.effects[..] else { panic!("{:?}", rig.effects) };
    let written = settings.exporter().write(&rig.viewer.source(Size::Own).unwrap().load().unwrap(), "a.x").unwrap();
    let posed = crate::Model::from_bytes(&written.files.last().unwrap().1).unwrap();
    assert_eq!(crate::Pose::rest(&posed).bounds().unwrap().max[0], 2.0);
}

#[test]
fn a_notice_goes_by_itself() {
    let mut rig = Rig::new(opened().0, ROOMY);
    rig.apply(crate::Edit::FlipFaces);
    assert!(rig.shows("Flipped the faces"));
    rig.0.input_mut().time = Some(60.0);
    rig.settle();
    assert!(!rig.shows("Flipped the faces") && rig.viewer.notice.is_none());
}
