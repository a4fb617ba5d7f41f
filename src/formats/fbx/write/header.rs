//! What comes before the objects.

use super::curves::FrameRate;
use super::document::Property::{Choice, Double, Integer, Name, Time};
use super::document::Value::{Id, Int, Long, Text};
use super::document::{Document, ObjectId, Written, plain};
use crate::formats::fbx::time::time;
use crate::scene::Clip;

pub(super) fn write(
    out: &mut Document<'_>,
    generator: &str,
    first_clip: Option<&Clip>,
    rate: FrameRate,
    counts: &[(&str, usize)],
) -> Written {
    out.record("FBXHeaderExtension", &[], |out| {
        out.leaves(&[("FBXHeaderVersion", Int(1003)), ("FBXVersion", Int(7400)), ("EncryptionType", Int(0))])?;
        out.record("CreationTimeStamp", &[], |out| {
            out.leaves(&[("Version", Int(1000)), ("Year", Int(1970)), ("Month", Int(1)), ("Day", Int(1))])?;
            out.leaves(&[("Hour", Int(10)), ("Minute", Int(0)), ("Second", Int(0)), ("Millisecond", Int(0))])
        })?;
        out.leaf("Creator", Text(generator))
    })?;
    out.identity()?;
    out.leaf("Creator", Text(generator))?;
    settings(out, first_clip, rate)?;
    out.record("Documents", &[], |out| {
        out.leaf("Count", Int(1))?;
        out.record("Document", &[Long(1), Text("Scene"), Text("Scene")], |out| {
            out.properties(&[("ActiveAnimStackName", Name(&plain(first_clip.map_or("", Clip::name))))])?;
            out.leaf("RootNode", Id(ObjectId::ROOT))
        })
    })?;
    out.record("References", &[], |_| Ok(()))?;
    definitions(out, counts)
}

/// Right-handed with y up, in metres.
fn settings(out: &mut Document<'_>, first_clip: Option<&Clip>, rate: FrameRate) -> Written {
    out.record("GlobalSettings", &[], |out| {
        out.leaf("Version", Int(1000))?;
        out.properties(&[
            ("UpAxis", Integer(1)),
            ("UpAxisSign", Integer(1)),
            ("FrontAxis", Integer(2)),
            ("FrontAxisSign", Integer(1)),
            ("CoordAxis", Integer(0)),
            ("CoordAxisSign", Integer(1)),
            ("OriginalUpAxis", Integer(1)),
            ("OriginalUpAxisSign", Integer(1)),
            ("UnitScaleFactor", Double(100.0)),
            ("OriginalUnitScaleFactor", Double(100.0)),
            ("TimeMode", Choice(rate.mode)),
            ("TimeSpanStart", Time(0)),
            ("TimeSpanStop", Time(time(first_clip.map_or(1.0, Clip::seconds)))),
            ("CustomFrameRate", Double(rate.per_second)),
        ])
    })
}

fn definitions(out: &mut Document<'_>, counts: &[(&str, usize)]) -> Written {
    let counts = || [("GlobalSettings", 1)].iter().chain(counts).filter(|(_, count)| *count > 0);
    out.record("Definitions", &[], |out| {
        out.leaves(&[("Version", Int(100)), ("Count", Int(counts().map(|(_, count)| *count as i32).sum()))])?;
        for &(kind, count) in counts() {
            out.record("ObjectType", &[Text(kind)], |out| out.leaf("Count", Int(count as i32)))?;
        }
        Ok(())
    })
}
