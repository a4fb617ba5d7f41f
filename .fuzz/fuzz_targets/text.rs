#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xplay_fuzz::load_and_pose(b"xof 0303txt 0032", data));
