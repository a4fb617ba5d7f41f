#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let doubles = data.get(14) == Some(&b'6');
    xplay_fuzz::load_and_pose(if doubles { b"xof 0303bin 0064" } else { b"xof 0303bin 0032" }, data);
});
