//! Animation sets.

use super::Writer;
use super::sink::{Number, Numbers, Sink};
use crate::asset::{Animation, Asset, KeyKind, Keys, Label, Labelled, Track};
use crate::diagnostic::WarningCode;
use crate::formats::x::document::rotation_key;

/// A file that left its rate unsaid may go on doing so.
pub(super) fn states_rate(asset: &Asset) -> bool {
    asset.x.stated_rate.is_some() || asset.clips.iter().any(|clip| Some(clip.rate) != asset.x.unstated_rate)
}

impl<'a, S: Sink<'a>> Writer<'a, S> {
    pub(super) fn clips(&mut self) {
        let asset = self.asset;
        let first_label = asset.x.stated_rate.as_ref().map(|rate| rate.label.clone()).unwrap_or_default();
        if let (Some(rate), []) = (&asset.x.stated_rate, &asset.clips[..]) {
            self.rate(&first_label, rate.value);
        }
        let is_stated = states_rate(asset);
        let mut stated = None;
        for clip in &asset.clips {
            let rate = (clip.rate.round() as u32).max(1);
            self.speller.losses.add(WarningCode::NotExported, None, usize::from(f64::from(rate) != clip.rate), || {
                format!("a .x file cannot hold a rate of {} ticks a second; written as {rate}", clip.rate)
            });
            match stated.replace(rate) {
                _ if !is_stated => {}
                None => self.rate(&first_label, rate),
                Some(before) if before != rate => self.rate(&Label::default(), rate),
                Some(_) => {}
            }
            let mut label = clip.label.clone();
            if let Some((given, written)) = asset.x.renamed_sets.get(&label.order)
                && asset.replaces_original
                && **given == *label.name
            {
                label.name = written.clone();
            }
            self.open("AnimationSet", &label);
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

    fn animation(&mut self, Track { frame, animation }: &'a Track) {
        self.open("Animation", &animation.label);
        self.refer_to(&self.frame_names[frame.index()].clone(), None);
        let details = self.asset.x.animations.get(&animation.label.order);
        if let Some(Labelled { label, value: options }) = details.and_then(|details| details.options.as_ref()) {
            self.open("AnimationOptions", label);
            for &option in options {
                self.sink.count(option as usize);
            }
            self.close(label);
        }
        for (kind, label) in details.iter().flat_map(|details| &details.lists) {
            self.keys_of(animation, *kind, label);
        }
        for kind in KeyKind::ALL {
            if details.is_none_or(|details| details.label_of(kind).is_none()) {
                self.keys_of(animation, kind, &Label::default());
            }
        }
        self.close(&animation.label);
    }

    fn keys_of(&mut self, animation: &'a Animation, kind: KeyKind, label: &Label) {
        match kind {
            KeyKind::Rotation => self.keys(0, &animation.rotation, label, rotation_key),
            KeyKind::Scale => self.keys(1, &animation.scale, label, |scale| scale.to_array()),
            KeyKind::Position => self.keys(2, &animation.position, label, |position| position.to_array()),
            KeyKind::Matrix => self.keys(4, &animation.matrix, label, |matrix| matrix),
        }
    }

    fn keys<T: Copy + Sync, const WIDTH: usize>(
        &mut self,
        code: usize,
        keys: &'a Keys<T>,
        label: &Label,
        floats: fn(T) -> [f32; WIDTH],
    ) {
        if keys.is_empty() {
            return;
        }
        self.open("AnimationKey", label);
        self.sink.count(code);
        self.sink.count(keys.ticks.len());
        self.sink.array(keys.ticks.iter().zip(&keys.values), move |line, (&tick, &value)| {
            line.field(Number::Int(tick));
            line.field(Number::Int(WIDTH as u32));
            line.float_list(&floats(value));
            line.mark(b';');
        });
        self.close(label);
    }
}
