//! Zip archives with any bytes for names, and with the faults that a writer would refuse to make.

use std::io::Write;

pub struct Member {
    pub name: Vec<u8>,
    pub bytes: Vec<u8>,
    pub stated_size: u32,
    pub flags: u16,
    pub method: u16,
}

impl Member {
    pub fn new(name: impl Into<Vec<u8>>, bytes: impl Into<Vec<u8>>) -> Self {
        const DEFLATE: u16 = 8;
        let bytes = bytes.into();
        Self { name: name.into(), stated_size: bytes.len() as u32, bytes, flags: 0, method: DEFLATE }
    }
}

pub fn zip(members: &[Member]) -> Vec<u8> {
    let shorts = |values: &[u16]| -> Vec<u8> { values.iter().flat_map(|value| value.to_le_bytes()).collect() };
    let longs = |values: &[u32]| -> Vec<u8> { values.iter().flat_map(|value| value.to_le_bytes()).collect() };
    let mut data = Vec::new();
    let mut directory = Vec::new();
    for member in members {
        let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(&member.bytes).unwrap();
        let packed = encoder.finish().unwrap();
        let mut checksum = flate2::Crc::new();
        checksum.update(&member.bytes);
        let header = [
            shorts(&[20, member.flags, member.method, 0, 0x21]),
            longs(&[checksum.sum(), packed.len() as u32, member.stated_size]),
            shorts(&[member.name.len() as u16, 0]),
        ]
        .concat();
        let offset = longs(&[data.len() as u32]);
        directory.extend([&b"PK\x01\x02\x14\0"[..], &header, &[0; 10], &offset, &member.name].concat());
        data.extend([&b"PK\x03\x04"[..], &header, &member.name, &packed].concat());
    }
    let counts = shorts(&[0, 0, members.len() as u16, members.len() as u16]);
    let place = longs(&[directory.len() as u32, data.len() as u32]);
    [&data[..], &directory, b"PK\x05\x06", &counts, &place, &[0, 0]].concat()
}
