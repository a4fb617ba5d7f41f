//! How the bones of retargeted clips were paired with the model's, and corrections to that.

use super::{Mend, Viewer, file_name};
use crate::edit::{Edit, OtherModel};

/// The loader's edit at `place`, with the pairs that came of it.
pub(crate) struct BoneMatch {
    place: usize,
    pub source: OtherModel,
    corrections: Vec<(String, String)>,
    pub in_place: bool,
    /// Bones of the source, each with the model's that follows it.
    pub pairs: Vec<(String, String)>,
}

impl BoneMatch {
    /// An empty `target` leaves the source's bone without a partner.
    pub fn paired(&self, source: &str, target: &str) -> Mend {
        let mut corrections = self.corrections.clone();
        corrections.retain(|pair| pair.0 != source);
        corrections.push((source.into(), target.into()));
        self.replaced("Corrected the bone match of", corrections, self.in_place)
    }

    pub fn with_in_place(&self, in_place: bool) -> Mend {
        let label = if in_place { "Took the travel out of" } else { "Gave the travel back to" };
        self.replaced(label, self.corrections.clone(), in_place)
    }

    fn replaced(&self, label: &str, bone_map: Vec<(String, String)>, in_place: bool) -> Mend {
        let edit = Edit::Retarget { source: self.source.clone(), bone_map, in_place };
        Mend::replacing(format!("{label} {}", file_name(&self.source.path)), self.place, Some(edit))
    }
}

impl Viewer {
    /// One for each file whose clips were retargeted, the latest last.
    pub fn bone_matches(&self) -> Vec<BoneMatch> {
        let added = self.playback.model().added_clips();
        let of_edit = |(place, edit): (usize, &Edit)| {
            let Edit::Retarget { source, bone_map, in_place } = edit else { return None };
            let pairs = added.iter().rfind(|added| added.path() == source.path)?.bone_map().to_vec();
            Some(BoneMatch { place, source: source.clone(), corrections: bone_map.clone(), in_place: *in_place, pairs })
        };
        self.session.wanted.loader.edits.iter().enumerate().filter_map(of_edit).collect()
    }
}
