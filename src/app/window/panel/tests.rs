//! The panel without a window, fed events and read through its tree of named parts.

use std::path::Path;

use egui::{Event, Pos2, RawInput, TouchPhase, pos2, vec2};

use super::*;
use crate::app::viewer::tests::opened;
use crate::app::viewer::{Dialog, Key, Mend, Tab};

struct Rig {
    context: Context,
    workbench: Workbench,
    viewer: Viewer,
    size: egui::Vec2,
    controls: Vec<(String, Role, Rect)>,
    room: Rect,
}

impl Rig {
    fn new(viewer: Viewer, size: [f32; 2]) -> Self {
        let context = context();
        context.enable_accesskit();
        context.set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Panic);
        let mut rig = Self {
            context,
            workbench: Workbench::default(),
            viewer,
            size: size.into(),
            controls: Vec::new(),
            room: Rect::ZERO,
        };
        rig.settle();
        rig
    }

    fn knight(size: [f32; 2]) -> Self {
        let mut viewer = Viewer::on(Path::new("data/knight.x"));
        viewer.apply(Mend::Attach { path: "data/sword.x".into(), bone: "R_Hand".into() }.into());
        viewer.load();
        Self::new(viewer, size)
    }

    fn frame(&mut self, events: Vec<Event>) {
        let input =
            RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)), events, ..Default::default() };
        let mut actions = Vec::new();
        let mut output = self.context.run_ui(input, |ui| {
            self.room = self.workbench.show(ui, &mut self.viewer, [0; 4], &mut actions);
        });
        output.textures_delta.clear();
        let tree = output.platform_output.accesskit_update.unwrap();
        self.controls = controls(&tree).map(|(name, role, rect)| (name.to_owned(), role, rect)).collect();
        self.viewer.set_viewport([self.room.width().max(1.0) as u32, self.room.height().max(1.0) as u32]);
        for action in actions {
            self.viewer.apply(action);
        }
        self.viewer.load();
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.frame(Vec::new());
        }
    }

    fn apply(&mut self, action: Action) {
        self.viewer.apply(action);
        self.settle();
    }

    fn shows(&self, words: &str) -> bool {
        self.controls.iter().any(|control| control.0.contains(words))
    }

    #[track_caller]
    fn place(&self, name: &str) -> Rect {
        let control = self.controls.iter().find(|control| control.0 == name);
        control.unwrap_or_else(|| panic!("no {name:?} at {:?}", self.size)).2
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        let pos = self.place(name).center();
        self.frame(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers: Default::default() }]);
        }
        self.settle();
    }

    fn touch(&mut self, phase: TouchPhase, fingers: [Pos2; 2]) {
        let device_id = egui::TouchDeviceId(0);
        let touch = |(id, pos)| Event::Touch { device_id, id: egui::TouchId(id), phase, pos, force: None };
        self.frame([Event::PointerMoved(fingers[0])].into_iter().chain((0..).zip(fingers).map(touch)).collect());
    }
}

#[test]
fn in_a_window_of_any_size_the_bars_are_whole_and_no_buttons_overlap() {
    for width in [240.0, 320.0, 400.0, 500.0, 600.0, 700.0, 768.0, 900.0, 1240.0] {
        for (height, touched) in [(240.0, false), (500.0, false), (1024.0, true)] {
            let mut rig = Rig::knight([width, height]);
            if touched {
                theme::suit_fingers(&rig.context);
            }
            rig.apply(Key::Letter('I').action(false).unwrap());
            let window = Rect::from_min_size(Pos2::ZERO, rig.size);
            let ruler = rig.place("Timeline");
            assert!(window.contains_rect(ruler) && ruler.width() > 0.6 * width, "{ruler} in {window}");
            let transport = rig.place("Play or pause");
            // Rows of the tree that are scrolled out of sight lie behind the timeline.
            let in_bar = |rect: &Rect| {
                rect.top() < 12.0 || (rect.width() < 200.0 && transport.y_range().contains(rect.center().y))
            };
            let is_control = |role| matches!(role, Role::Button | Role::SpinButton | Role::ComboBox | Role::Label);
            let bars: Vec<_> =
                rig.controls.iter().filter(|control| is_control(control.1) && in_bar(&control.2)).collect();
            assert!(bars.len() >= 5);
            for (index, (name, _, rect)) in bars.iter().enumerate() {
                assert!(window.contains_rect(*rect), "{name} leaves {window}");
                for (other, _, beside) in &bars[..index] {
                    assert!(!rect.shrink(0.5).intersects(*beside), "{name} is on {other} in {window}");
                }
            }
        }
    }
}

#[test]
fn every_tab_and_dialog_is_drawn_with_the_built_in_fonts_even_in_a_speck_of_a_window() {
    for size in [[1240.0, 780.0], [360.0, 300.0], [1.0, 1.0]] {
        let mut rig = Rig::knight(size);
        rig.viewer.press(&[Key::Down, Key::Letter('B'), Key::Letter('H'), Key::Control('B')]);
        for tab in [Tab::Frames, Tab::Meshes, Tab::Materials, Tab::Warnings, Tab::Mend] {
            rig.apply(Action::Inspect(tab));
        }
        let texture = Dialog::Texture { owner: 0, texture: crate::TextureId::new(0) };
        let name = Dialog::Name(Mend::Rename { clip: "Idle".into(), name: "Idle".into() });
        let others = [Dialog::Export, Dialog::ExportFolder, Dialog::Picture, Dialog::Command, Dialog::About];
        for dialog in others.into_iter().chain([texture, name, Dialog::Unsaved, Dialog::Report]) {
            rig.apply(Action::ToggleHelp);
            rig.apply(Action::Open(dialog.clone()));
            assert_eq!(rig.viewer.dialog.as_ref(), Some(&dialog));
            assert!(size[0] == 1.0 || rig.place("Close").right() <= size[0], "{dialog:?}");
        }
    }
}

#[test]
fn a_broken_file_has_no_counts_and_no_clean_bill() {
    let (viewer, folder) = opened();
    let mut rig = Rig::new(viewer, [1000.0, 700.0]);
    rig.click("Warnings");
    assert!(rig.shows("2 triangles") && rig.shows("Nothing is wrong"));
    for (name, key) in [("m2.x", Key::Up), ("M10.X", Key::Right)] {
        std::fs::write(folder.path().join(name), "xof 0303txt 0032 Mesh { 3; 0;0;0;").unwrap();
        rig.viewer.press(&[key]);
        rig.settle();
        assert!(rig.shows("cut off") && !rig.shows("Nothing is wrong"));
    }
    assert!(!rig.shows("triangles"));
}

#[test]
fn the_inspector_has_props_and_transforms() {
    let mut rig = Rig::knight([1240.0, 1400.0]);
    for (tab, name) in [("Materials", "(sword.x)"), ("Meshes", "sword.x"), ("Frames", "sword.x")] {
        rig.viewer.notice = None;
        rig.workbench.messages = Default::default();
        rig.click(tab);
        assert!(rig.shows(name), "{tab}");
    }
    rig.click("sword.x");
    assert!(rig.shows("A prop of"));

    let mut rig = Rig::new(opened().0, [1000.0, 700.0]);
    rig.viewer.timeline.advance(&mut rig.viewer.playback, 0.25);
    rig.click("Hand");
    assert!(rig.shows("Position 0 0 0") && rig.shows("Rotation 0° 0° 0°") && rig.shows("Scale 1 1 1"));
    rig.click("World");
    assert!(rig.shows("Position 1 0 0"));
}

#[test]
fn a_long_list_of_clips_starts_at_the_rest_pose_and_follows_the_clip() {
    let mut rig = Rig::knight([1000.0, 700.0]);
    for name in ["A", "B", "C"] {
        rig.apply(Mend::Cut { clip: "Idle".into(), name: name.into(), first: 0, last: 9 }.into());
    }
    assert!(rig.place("C").bottom() < 700.0);
    rig.apply(Action::Time(crate::app::viewer::Step::Clip(crate::ClipId::new(0))));
    let mut rig = Rig::new(rig.viewer, [1000.0, 700.0]);
    rig.click("Rest pose");
    assert_eq!(rig.viewer.playback.player.clip(), None);
}

#[test]
fn two_fingers_zoom_without_turning_and_the_controls_grow() {
    let mut rig = Rig::knight([768.0, 1024.0]);
    let before = rig.viewer.camera().unwrap();
    let middle = rig.room.center();
    let apart = |points: f32| [middle - vec2(points, 0.0), pos2(middle.x + points, middle.y)];
    rig.touch(TouchPhase::Start, apart(40.0));
    for points in [40.0, 60.0, 80.0] {
        rig.touch(TouchPhase::Move, apart(points));
    }
    let after = rig.viewer.camera().unwrap();
    assert!(after.distance < 0.7 * before.distance && after.yaw == before.yaw, "{before:?} to {after:?}");
    assert!(rig.place("Play or pause").height() >= 36.0);
}

#[test]
fn of_thousands_of_models_only_the_cards_in_sight_are_laid_out() {
    let (mut viewer, folder) = opened();
    let paths: Vec<_> = (0..4000).map(|number| folder.path().join(format!("n{number}.x"))).collect();
    viewer.apply(Action::File(crate::app::viewer::Request::Take(paths)));
    viewer.load();
    let mut rig = Rig::new(viewer, [1000.0, 700.0]);
    rig.viewer.press(&[Key::Left]);
    rig.settle();
    assert!(rig.viewer.browser.in_sight.len() < 20 && rig.viewer.browser.in_sight.contains(&3999));
    rig.click("n3998.x");
    assert_eq!(rig.viewer.title(), "n3998.x (error) - xplay");
}

#[test]
fn a_search_that_is_typed_and_entered_within_one_frame_opens_its_model() {
    let (mut viewer, folder) = opened();
    let paths = ["n1.x", "n2.x", "n3.x"].map(|name| folder.path().join(name));
    viewer.apply(Action::File(crate::app::viewer::Request::Take(paths.into())));
    viewer.load();
    let mut rig = Rig::new(viewer, [1000.0, 700.0]);
    rig.viewer.apply(Action::Search);
    let (key, modifiers) = (egui::Key::Enter, Default::default());
    let enter = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    rig.frame(vec![Event::Text("n2".into()), enter]);
    assert_eq!(rig.viewer.title(), "n2.x (error) - xplay");
}
