//! Animation sets.

use std::borrow::Cow;

use super::Writer;
use super::sink::{Number, Sink};
use crate::asset::repair::BoundSet;
use crate::asset::{KeyKind, KeyList};
use crate::diagnostic::WarningCode;
use crate::scene::{affine, is_sheared};

struct Animation<'a> {
    target: Vec<u8>,
    keys: Vec<Cow<'a, KeyList>>,
    options: Option<[u32; 2]>,
}

impl<'a, S: Sink> Writer<'a, S> {
    pub(super) fn clips(&mut self) {
        let mut instances_of = vec![Vec::new(); self.repaired.document.frames.len()];
        self.repaired.nodes.iter().enumerate().for_each(|(index, node)| instances_of[node.source.index()].push(index));
        let mut stated = None;
        for set in &self.repaired.sets {
            let rate = (set.rate.round() as u32).max(1);
            self.speller.losses.add(WarningCode::NotExported, None, usize::from(f64::from(rate) != set.rate), || {
                format!("a .x file cannot hold a rate of {} ticks a second; written as {rate}", set.rate)
            });
            if stated.replace(rate) != Some(rate) {
                self.sink.open("AnimTicksPerSecond", b"");
                self.sink.count(rate as usize);
                self.sink.close();
            }
            let name = self.speller.encode(&set.name);
            self.sink.open("AnimationSet", &self.speller.name(&name));
            self.animations(set, &instances_of).into_iter().for_each(|animation| self.animation(&animation));
            self.sink.close();
        }
    }

    fn animations(&mut self, set: &'a BoundSet, instances_of: &[Vec<usize>]) -> Vec<Animation<'a>> {
        let mut animations = Vec::new();
        for track in &set.tracks {
            // Direct3D takes a missing channel as the identity, so its rest value is spelled out, unless that would
            // lose a shear.
            let matrix = &self.repaired.document.frames[track.frame.index()].matrix;
            let rest = track.missing_channels(matrix).filter(|_| !is_sheared(&affine(matrix), 1e-3));
            let rest =
                rest.map(|(kind, values)| Cow::Owned(KeyList { at: track.keys[0].at, kind, ticks: vec![0], values }));
            let keys: Vec<_> = track.keys.iter().map(Cow::Borrowed).chain(rest).collect();
            for &node in &instances_of[track.frame.index()] {
                animations.push(Animation {
                    target: self.node_names[node].clone(),
                    keys: keys.clone(),
                    options: track.options,
                });
            }
        }
        for (target, keys) in &set.free_tracks {
            animations.push(Animation {
                target: self.speller.name(target),
                keys: keys.iter().map(Cow::Borrowed).collect(),
                options: None,
            });
        }
        // If the latest key was dropped, a key that holds keeps the clip's length.
        let lists = animations.iter_mut().flat_map(|animation| &mut animation.keys);
        if let Some(list) =
            lists.max_by_key(|list| list.ticks.last().copied()).filter(|list| list.ticks.last() != Some(&set.ticks))
        {
            let list = list.to_mut();
            list.ticks.push(set.ticks);
            list.values.extend_from_within(list.values.len() - list.kind.width()..);
        }
        animations
    }

    fn animation(&mut self, animation: &Animation<'_>) {
        let sink = &mut self.sink;
        sink.open("Animation", b"");
        sink.reference(&animation.target);
        if let Some(options) = animation.options {
            sink.open("AnimationOptions", b"");
            options.into_iter().for_each(|option| sink.count(option as usize));
            sink.close();
        }
        for list in &animation.keys {
            sink.open("AnimationKey", b"");
            sink.count(match list.kind {
                KeyKind::Rotation => 0,
                KeyKind::Scale => 1,
                KeyKind::Position => 2,
                KeyKind::Matrix => 4,
            });
            sink.count(list.ticks.len());
            sink.array(list.ticks.iter().zip(list.values.chunks(list.kind.width())), |sink, (&tick, values)| {
                sink.field(Number::Int(tick));
                sink.field(Number::Int(values.len() as u32));
                sink.list(values.iter().copied().map(Number::Float));
                sink.mark(";");
            });
            sink.close();
        }
        sink.close();
    }
}
