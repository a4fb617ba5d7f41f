#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xplay_fuzz::load_gltf_and_pose(data));
