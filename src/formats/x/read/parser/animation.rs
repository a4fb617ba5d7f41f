//! `AnimationSet` and its children.

use glam::Vec3;

use super::Parser;
use crate::asset::*;
use crate::diagnostic::{Location, Result, WarningCode};
use crate::formats::x::document::{AnimationSet, WrittenAnimation, key_rotation};
use crate::formats::x::read::tokens::Tokens;

impl<T: Tokens> Parser<'_, T> {
    pub(super) fn rate(&mut self, label: Label) -> Result<()> {
        let at = label.at;
        match self.int()? {
            0 => self.warnings.add(WarningCode::ZeroTickRate, at, 1, || "AnimTicksPerSecond is 0; ignored".into()),
            rate => {
                self.progress.rate = Some(rate);
                self.document.first_rate.get_or_insert(Labelled { label, value: rate });
            }
        }
        Ok(())
    }

    pub(super) fn animation_set(&mut self, label: Label) {
        self.document.sets.push(AnimationSet { label, rate: self.progress.rate, animations: Vec::new() });
    }

    pub(super) fn animation(&mut self, label: Label) {
        if self.document.sets.is_empty() {
            self.animation_set(Label { name: label.name.clone(), at: label.at, ..Label::default() });
        }
        if let Some(set) = self.document.sets.last_mut() {
            let animation = Animation { label, ..Animation::default() };
            set.animations.push(WrittenAnimation { animation, ..WrittenAnimation::default() });
        }
    }

    fn latest_animation(&mut self) -> Option<&mut WrittenAnimation> {
        self.document.sets.last_mut()?.animations.last_mut()
    }

    pub(super) fn aim_animation(&mut self, target: Label) {
        if let Some(written) = self.latest_animation() {
            written.target.get_or_insert(target);
        }
    }

    pub(super) fn animation_options(&mut self, label: Label) -> Result<bool> {
        let options = Labelled { label, value: [self.int()?, self.int()?] };
        Ok(self.latest_animation().map(|written| written.details.options = Some(options)).is_some())
    }

    /// False if the keys cannot be used.
    pub(super) fn animation_key(&mut self, label: Label) -> Result<bool> {
        let at = label.at;
        let code = self.int()?;
        let kind = match code {
            0 => KeyKind::Rotation,
            1 => KeyKind::Scale,
            2 => KeyKind::Position,
            3 | 4 => KeyKind::Matrix,
            _ => {
                self.warnings.add(WarningCode::UnsupportedAnimation, at, 1, || {
                    format!("key type {code} is not rotation, scale, position or matrix; left out")
                });
                return Ok(false);
            }
        };
        self.warnings.add(WarningCode::KeyType3, at, usize::from(code == 3), || {
            "matrix keys have type 3, not 4; read as matrices".into()
        });
        let mut keys = Animation::default();
        match kind {
            KeyKind::Rotation => keys.rotation = self.keys(at, key_rotation)?,
            KeyKind::Scale => keys.scale = self.keys(at, Vec3::from_array)?,
            KeyKind::Position => keys.position = self.keys(at, Vec3::from_array)?,
            KeyKind::Matrix => keys.matrix = self.keys(at, |matrix: Matrix| matrix)?,
        }
        let Some(written) = self.latest_animation() else { return Ok(false) };
        written.animation.append(keys);
        if written.details.label_of(kind).is_none() {
            written.details.lists.push((kind, label));
        }
        Ok(true)
    }

    fn keys<V, const WIDTH: usize>(
        &mut self,
        at: Option<Location>,
        value_of: impl Fn([f32; WIDTH]) -> V,
    ) -> Result<Keys<V>> {
        let count = self.count()?;
        let room = self.room(count, WIDTH + 2);
        let mut list = Keys { ticks: Vec::with_capacity(room), values: Vec::with_capacity(room) };
        let (rounded, mut miscounted, mut negative) = (self.tokens.rounded(), 0, 0);
        let mut values = [0.0; WIDTH];
        for _ in 0..count {
            let (tick, stated) = (self.tokens.int(), self.tokens.int());
            let (Some(tick), Some(stated), true) = (tick, stated, self.tokens.floats(&mut values) == WIDTH) else {
                list.ticks.shrink_to_fit();
                list.values.shrink_to_fit();
                self.short()?;
                break;
            };
            if stated as usize != WIDTH {
                miscounted += 1;
                for _ in WIDTH..stated as usize {
                    if !self.tokens.list_goes_on() || self.tokens.float().is_none() {
                        break;
                    }
                }
            }
            negative += usize::from((tick as i32) < 0);
            list.push((tick as i32).max(0) as u32, value_of(values));
        }
        self.warnings.add(WarningCode::KeyValueCount, at, miscounted, || {
            format!("keys of a type that has {WIDTH} values state another number; read by their type")
        });
        self.warnings.add(WarningCode::KeyTime, at, negative + self.tokens.rounded() - rounded, || {
            "key times are negative or have a fraction; moved to the nearest tick from 0 on".into()
        });
        Ok(list)
    }
}
