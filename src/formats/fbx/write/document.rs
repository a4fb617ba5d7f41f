//! FBX's tree of records, and the objects and connections in it.

use fbxcel::low::FbxVersion;
use fbxcel::writer::v7400::binary::{Error, FbxFooter, Writer};
use glam::Affine3A;

use crate::asset::matrix_array;
use crate::files::{Spool, SpoolCursor};
use crate::formats::export::finite;

pub(super) type Written<T = ()> = Result<T, Error>;

// Autodesk's reader checks these three against one another, by a rule that it does not publish.
const CREATION_TIME: &str = "1970-01-01 10:00:00:000";
const FILE_ID: [u8; 16] = 0x28b3_2aeb_b624_ccc2_bfc8_b02a_a92b_fcf1_u128.to_be_bytes();
const FOOTER_ID: [u8; 16] = 0xfabc_ab09_d0c8_d466_b176_fb83_1cf7_267e_u128.to_be_bytes();

#[derive(Clone, Copy)]
pub(super) struct ObjectId(i64);

impl ObjectId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Int(i32),
    Long(i64),
    Id(ObjectId),
    Real(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

use Value::{Bytes, Id, Int, Long, Real, Text};

/// A typed entry of an object's `Properties70`.
#[derive(Clone, Copy)]
pub(super) enum Property<'a> {
    Integer(i32),
    Choice(i32),
    Flag(bool),
    Double(f64),
    Time(i64),
    Name(&'a str),
    Url(&'a str),
    Number(f32),
    Color([f32; 3]),
    /// One of a node's three, whose type has its name.
    Local([f64; 3]),
}

struct Connection {
    child: ObjectId,
    parent: ObjectId,
    property: Option<&'static str>,
}

pub(super) struct Document<'a> {
    writer: Writer<SpoolCursor<'a>>,
    latest_id: i64,
    connections: Vec<Connection>,
}

impl<'a> Document<'a> {
    pub fn new(file: &'a mut Spool) -> Written<Self> {
        let writer = Writer::new(SpoolCursor::new(file), FbxVersion::V7_4)?;
        Ok(Self { writer, latest_id: 1_000_000, connections: Vec::new() })
    }

    pub fn identity(&mut self) -> Written {
        self.leaf("FileId", Bytes(&FILE_ID))?;
        self.leaf("CreationTime", Text(CREATION_TIME))
    }

    pub fn finish(self) -> Written {
        self.writer.finalize(&FbxFooter { unknown1: Some(&FOOTER_ID), ..FbxFooter::default() }).map(drop)
    }

    fn open<'v>(&mut self, name: &str, values: impl IntoIterator<Item = Value<'v>>) -> Written {
        let mut attributes = self.writer.new_node(name)?;
        for value in values {
            match value {
                Int(value) => attributes.append_i32(value),
                Long(value) | Id(ObjectId(value)) => attributes.append_i64(value),
                Real(value) => attributes.append_f64(value),
                Text(text) => attributes.append_string_direct(text),
                Bytes(bytes) => attributes.append_binary_direct(bytes),
            }?;
        }
        Ok(())
    }

    pub fn record(&mut self, name: &str, values: &[Value<'_>], children: impl FnOnce(&mut Self) -> Written) -> Written {
        self.open(name, values.iter().copied())?;
        children(self)?;
        self.writer.close_node()
    }

    pub fn leaf(&mut self, name: &str, value: Value<'_>) -> Written {
        self.record(name, &[value], |_| Ok(()))
    }

    pub fn leaves(&mut self, leaves: &[(&str, Value<'_>)]) -> Written {
        leaves.iter().try_for_each(|&(name, value)| self.leaf(name, value))
    }

    pub fn ints(&mut self, name: &str, values: impl IntoIterator<Item = i32>) -> Written {
        self.writer.new_node(name)?.append_arr_i32_from_iter(None, values)?;
        self.writer.close_node()
    }

    pub fn longs(&mut self, name: &str, values: impl IntoIterator<Item = i64>) -> Written {
        self.writer.new_node(name)?.append_arr_i64_from_iter(None, values)?;
        self.writer.close_node()
    }

    pub fn floats(&mut self, name: &str, values: impl IntoIterator<Item = f32>) -> Written {
        self.writer.new_node(name)?.append_arr_f32_from_iter(None, values)?;
        self.writer.close_node()
    }

    pub fn doubles(&mut self, name: &str, values: impl IntoIterator<Item = f32>) -> Written {
        self.writer.new_node(name)?.append_arr_f64_from_iter(None, values.into_iter().map(f64::from))?;
        self.writer.close_node()
    }

    pub fn matrix(&mut self, name: &str, matrix: &Affine3A) -> Written {
        self.doubles(name, matrix_array(matrix).map(finite))
    }

    pub fn properties(&mut self, properties: &[(&str, Property<'_>)]) -> Written {
        self.record("Properties70", &[], |out| {
            properties.iter().try_for_each(|&(name, value)| out.property(name, value))
        })
    }

    fn property(&mut self, name: &str, property: Property<'_>) -> Written {
        let (kind, values): ([&str; 3], &[Value<'_>]) = match property {
            Property::Integer(value) => (["int", "Integer", ""], &[Int(value)]),
            Property::Choice(value) => (["enum", "", ""], &[Int(value)]),
            Property::Flag(value) => (["bool", "", ""], &[Int(value.into())]),
            Property::Double(value) => (["double", "Number", ""], &[Real(value)]),
            Property::Time(value) => (["KTime", "Time", ""], &[Long(value)]),
            Property::Name(text) => (["KString", "", ""], &[Text(text)]),
            Property::Url(text) => (["KString", "XRefUrl", ""], &[Text(text)]),
            Property::Number(value) => (["Number", "", "A"], &[Real(value.into())]),
            Property::Color(color) => (["Color", "", "A"], &color.map(|channel| Real(channel.into()))),
            Property::Local(vector) => ([name, "", "A"], &vector.map(Real)),
        };
        self.open("P", [name].into_iter().chain(kind).map(Text).chain(values.iter().copied()))?;
        self.writer.close_node()
    }

    /// `kind` is the record's name, the object's class, and its subclass.
    pub fn object(
        &mut self,
        kind: [&str; 3],
        name: &str,
        children: impl FnOnce(&mut Self) -> Written,
    ) -> Written<ObjectId> {
        let [record, class, subclass] = kind;
        self.latest_id += 1;
        let id = ObjectId(self.latest_id);
        self.record(record, &[Id(id), Text(&format!("{}\0\u{1}{class}", plain(name))), Text(subclass)], children)?;
        Ok(id)
    }

    pub fn connect(&mut self, child: ObjectId, parent: ObjectId) {
        self.connections.push(Connection { child, parent, property: None });
    }

    pub fn connect_to_property(&mut self, child: ObjectId, parent: ObjectId, property: &'static str) {
        self.connections.push(Connection { child, parent, property: Some(property) });
    }

    pub fn connections(&mut self) -> Written {
        self.record("Connections", &[], |out| {
            for Connection { child, parent, property } in std::mem::take(&mut out.connections) {
                let kind = if property.is_some() { "OP" } else { "OO" };
                out.open("C", [Text(kind), Id(child), Id(parent)].into_iter().chain(property.map(Text)))?;
                out.writer.close_node()?;
            }
            Ok(())
        })
    }
}

/// A name without the control characters that part it from its class.
pub(super) fn plain(name: &str) -> String {
    name.replace(char::is_control, "_")
}
