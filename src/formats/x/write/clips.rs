//! Animation sets.

use super::Writer;
use super::sink::{Number, Sink};
use crate::asset::{KeyKind, KeyList, Label, Labelled, Track};
use crate::diagnostic::WarningCode;

impl<S: Sink> Writer<'_, S> {
    pub(super) fn clips(&mut self) {
        let asset = self.asset;
        let first_label = asset.stated_rate.as_ref().map(|rate| rate.label.clone()).unwrap_or_default();
        if let (Some(rate), []) = (&asset.stated_rate, &asset.clips[..]) {
            self.rate(&first_label, rate.value);
        }
        let mut stated = None;
        for clip in &asset.clips {
            let rate = (clip.rate.round() as u32).max(1);
            self.speller.losses.add(WarningCode::NotExported, None, usize::from(f64::from(rate) != clip.rate), || {
                format!("a .x file cannot hold a rate of {} ticks a second; written as {rate}", clip.rate)
            });
            match stated.replace(rate) {
                None => self.rate(&first_label, rate),
                Some(before) if before != rate => self.rate(&Label::default(), rate),
                Some(_) => {}
            }
            self.open("AnimationSet", &clip.label);
            for track in &clip.tracks {
                self.animation(track);
            }
            self.close(&clip.label);
        }
    }

    fn rate(&mut self, label: &Label, rate: u32) {
        self.open("AnimTicksPerSecond", label);
        self.sink.count(rate as usize);
        self.close(label);
    }

    fn animation(&mut self, Track { frame, animation }: &Track) {
        self.open("Animation", &animation.label);
        self.refer_to(&self.frame_names[frame.index()].clone(), None);
        if let Some(Labelled { label, value: options }) = &animation.options {
            self.open("AnimationOptions", label);
            for &option in options {
                self.sink.count(option as usize);
            }
            self.close(label);
        }
        for list in &animation.lists {
            self.keys(list);
        }
        self.close(&animation.label);
    }

    fn keys(&mut self, list: &KeyList) {
        self.open("AnimationKey", &list.label);
        self.sink.count(match list.kind {
            KeyKind::Rotation => 0,
            KeyKind::Scale => 1,
            KeyKind::Position => 2,
            KeyKind::Matrix => 4,
        });
        self.sink.count(list.ticks.len());
        self.sink.array(list.ticks.iter().zip(list.values.chunks(list.kind.width())), |sink, (&tick, values)| {
            sink.field(Number::Int(tick));
            sink.field(Number::Int(values.len() as u32));
            sink.float_list(values);
            sink.mark(";");
        });
        self.close(&list.label);
    }
}
