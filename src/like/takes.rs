//! Blender's FBX exporter writes an action once for each object that it may move, as `Object|Action`.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::asset::edit::resample;
use crate::asset::{Asset, Clip, FrameId, Label, Track};

/// Makes one clip of the takes of each action, in which each object moves as in its own take.
pub(super) fn join_by_object(asset: &mut Asset, original: &Asset) {
    take_objects_out_of_names(asset, original);
    let mut groups: Vec<Vec<Clip>> = Vec::new();
    let mut numbers = HashMap::new();
    for clip in std::mem::take(&mut asset.clips) {
        let action = clip.label.name.rsplit_once('|').map(|(_, action)| action.to_owned());
        let number = action.map_or(groups.len(), |action| *numbers.entry(action).or_insert(groups.len()));
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(clip);
    }
    asset.clips = groups.into_iter().filter_map(|takes| joined(asset, takes)).collect();
}

/// Before 4.4, Blender calls the action that it makes of a glTF clip `Walk_Object`.
fn take_objects_out_of_names(asset: &mut Asset, original: &Asset) {
    let clips: HashSet<&str> = original.clips.iter().map(|clip| &*clip.label.name).collect();
    let objects: HashSet<&str> = asset.frames.iter().map(|frame| &*frame.label.name).collect();
    for clip in &mut asset.clips {
        let (moved, action) = clip.label.name.rsplit_once('|').unwrap_or(("", &clip.label.name));
        let mut parts = action.match_indices('_').map(|(at, _)| (&action[..at], &action[at + 1..]));
        if !clips.contains(action)
            && let Some((action, object)) =
                parts.find(|(action, object)| clips.contains(action) && objects.contains(object))
        {
            let moved = if moved.is_empty() { object } else { moved };
            clip.label = Label::named(&format!("{moved}|{object}|{action}"));
        }
    }
}

fn joined(asset: &Asset, mut takes: Vec<Clip>) -> Option<Clip> {
    if takes.len() == 1 {
        return takes.pop();
    }
    let finest = takes.iter().max_by(|a, b| a.rate.total_cmp(&b.rate))?;
    let (rate, frame_rate) = (finest.rate, finest.frame_rate);
    for take in takes.iter_mut().filter(|take| take.rate != rate) {
        resample(take, rate);
    }
    // An importer may have named each object's action after it, so that `A|A|Walk` is right and `A|B|Walk` is not.
    let mut own_takes: HashMap<&str, usize> = HashMap::new();
    for (index, take) in takes.iter().enumerate() {
        let mut parts = take.label.name.split('|');
        let object = parts.next().unwrap_or_default();
        if parts.next() == Some(object) || !own_takes.contains_key(object) {
            own_takes.insert(object, index);
        }
    }
    let mut owners: Vec<Option<usize>> = Vec::with_capacity(asset.frames.len());
    for frame in &asset.frames {
        let inherited = frame.parent.and_then(|parent| owners[parent.index()]);
        owners.push(own_takes.get(&*frame.label.name).copied().or(inherited));
    }
    let mut tracks: BTreeMap<FrameId, Track> = BTreeMap::new();
    for (index, take) in takes.iter().enumerate() {
        for track in take.tracks.iter().filter(|track| owners[track.frame.index()].is_none_or(|own| own == index)) {
            tracks.entry(track.frame).or_insert_with(|| track.clone());
        }
    }
    Some(Clip {
        label: Label::named(&takes[0].label.name),
        rate,
        frame_rate,
        ticks: takes.iter().map(|take| take.ticks).max()?,
        tracks: tracks.into_values().collect(),
        ..Clip::default()
    })
}
