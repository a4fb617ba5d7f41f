//! The panel without a window, fed events and read through its tree of named parts.

mod mending;

use std::path::Path;

use egui::{Event, Pos2, TouchPhase, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::app::viewer::tests::opened;
use crate::app::viewer::{Dialog, Effect, FileUse, Key, Mend, PathQuestion, PathUse, Size, Step, Tab, Task};
use crate::asset::edit::Section;

struct Window {
    workbench: Workbench,
    viewer: Viewer,
    room: Rect,
    effects: Vec<Effect>,
}

impl Window {
    fn show(&mut self, ui: &mut Ui) {
        // The harness keeps a margin, which the real window has not.
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()));
        let mut actions = Vec::new();
        self.room = self.workbench.show(ui, &mut self.viewer, [0; 4], &mut actions);
        self.viewer.set_viewport([self.room.width().max(1.0) as u32, self.room.height().max(1.0) as u32]);
        self.effects.extend(actions.into_iter().filter_map(|action| self.viewer.apply(action)));
        self.viewer.load();
    }
}

struct Rig(Harness<'static, Window>);

impl std::ops::Deref for Rig {
    type Target = Window;

    fn deref(&self) -> &Window {
        self.0.state()
    }
}

impl std::ops::DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Window {
        self.0.state_mut()
    }
}

impl Rig {
    fn new(viewer: Viewer, size: [f32; 2]) -> Self {
        let window = Window { workbench: Workbench::default(), viewer, room: Rect::ZERO, effects: Vec::new() };
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).with_context_setup(theme::install);
        let mut rig =
            Self(builder.with_accessibility_check(false).build_ui_state(|ui, window| window.show(ui), window));
        rig.settle();
        rig
    }

    fn knight(size: [f32; 2]) -> Self {
        let mut viewer = Viewer::on(Path::new("data/knight.x"));
        viewer.chosen(FileUse::Prop("R_Hand".into()), vec!["data/sword.x".into()]);
        viewer.load();
        Self::new(viewer, size)
    }

    /// All `events` come within one frame.
    fn frame(&mut self, events: Vec<Event>) {
        self.0.input_mut().events = events;
        self.0.step();
    }

    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    fn apply(&mut self, action: impl Into<Action>) {
        self.viewer.apply(action.into());
        self.settle();
    }

    /// The named parts, with their places.
    fn controls(&self) -> Vec<(String, Role, Rect)> {
        let control = |node: egui_kittest::Node<'_>| {
            let data = node.accesskit_node();
            data.bounding_box()?;
            Some((data.label().or(data.value())?, data.role(), node.rect()))
        };
        self.0.root().children_recursive().filter_map(control).filter(|control| control.1 != Role::TextRun).collect()
    }

    fn shows(&self, words: &str) -> bool {
        self.controls().iter().any(|control| control.0.contains(words))
    }

    #[track_caller]
    fn place(&self, name: &str) -> Rect {
        let control = self.controls().into_iter().find(|control| control.0 == name);
        control.unwrap_or_else(|| panic!("no {name:?} in {}", self.0.ctx.content_rect())).2
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        let pos = self.place(name).center();
        self.0.hover_at(pos);
        self.0.drag_at(pos);
        self.0.drop_at(pos);
        self.settle();
    }

    /// Clicks a field, and types each letter in a frame of its own.
    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        for letter in text.chars() {
            assert!(self.0.ctx.text_edit_focused(), "{name} lost the keyboard before {letter}");
            self.frame(vec![Event::Text(letter.into())]);
            self.settle();
        }
    }

    fn enter(&mut self) {
        self.0.key_press(egui::Key::Enter);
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
                theme::suit_fingers(&rig.0.ctx);
            }
            rig.apply(Key::Letter('I').action(false).unwrap());
            let window = rig.0.ctx.content_rect();
            let ruler = rig.place("Timeline");
            assert!(window.contains_rect(ruler) && ruler.width() > 0.6 * width, "{ruler} in {window}");
            let transport = rig.place("Play or pause");
            // Rows of the tree that are scrolled out of sight lie behind the timeline.
            let in_bar = |rect: &Rect| {
                rect.top() < 12.0 || (rect.width() < 200.0 && transport.y_range().contains(rect.center().y))
            };
            let is_control = |role| matches!(role, Role::Button | Role::SpinButton | Role::ComboBox | Role::Label);
            let bars: Vec<_> =
                rig.controls().into_iter().filter(|control| is_control(control.1) && in_bar(&control.2)).collect();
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
        for tab in [Tab::Frames, Tab::Clips, Tab::Meshes, Tab::Materials, Tab::Warnings, Tab::Mend] {
            rig.apply(Action::Inspect(tab));
        }
        let texture = Dialog::Texture { owner: 0, texture: crate::TextureId::new(0) };
        let (rename, cut) = (Dialog::Rename("Walk".into()), Dialog::Cut { name: "Walk".into(), ticks: [9, 2] });
        let ranges = Dialog::Ranges { text: "Go=0..9\nno range".into(), deletes_source: true };
        let path = Dialog::Path(PathQuestion { title: "Save as", usage: PathUse::Write, text: "data/knight.x".into() });
        let others = [Dialog::Export, Dialog::ExportFolder, Dialog::Picture, Dialog::Command, Dialog::About];
        for dialog in others.into_iter().chain([texture, rename, cut, ranges, path, Dialog::Unsaved, Dialog::Report]) {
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
        rig.click(tab);
        assert!(rig.shows(name), "{tab}");
    }
    rig.click("sword.x");
    assert!(rig.shows("A prop of"));

    let mut rig = Rig::new(opened().0, [1000.0, 700.0]);
    rig.viewer.advance(0.25);
    rig.click("Hand");
    assert!(rig.shows("Position 0 0 0") && rig.shows("Rotation 0° 0° 0°") && rig.shows("Scale 1 1 1"));
    rig.click("World");
    assert!(rig.shows("Position 1 0 0"));
}

#[test]
fn a_long_list_of_clips_starts_at_the_rest_pose_and_follows_the_clip() {
    let mut rig = Rig::knight([1000.0, 700.0]);
    let parts = (0..60).map(|number| Section::new(format!("Move {number}"), 0..=9)).collect();
    rig.apply(Mend::cut("Idle", parts));
    let listed = |rig: &Rig| {
        rig.controls().iter().filter(|control| control.0.starts_with("Move ") && control.1 == Role::Button).count()
    };
    rig.apply(Action::Time(Step::Clip(crate::ClipId::new(62))));
    assert!(rig.place("Move 59").bottom() < 700.0 && listed(&rig) >= 6);
    rig.click("Clips");
    assert!(listed(&rig) >= 10);
    rig.apply(Action::Time(Step::Clip(crate::ClipId::new(0))));
    let mut rig = Rig::new(rig.0.into_state().viewer, [1000.0, 700.0]);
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
