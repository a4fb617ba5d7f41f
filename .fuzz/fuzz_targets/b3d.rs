#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| xplay_fuzz::load_named_and_pose("model.b3d", data));
