#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = data.get(8) == Some(&b't');
    xplay_fuzz::load_and_pose(if text { b"xof 0303tzip0032" } else { b"xof 0303bzip0032" }, data);
});
