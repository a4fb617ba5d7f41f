//! Decoding the images of the Direct3D 9 era.

use xplay::{ErrorKind, Loader, MemoryFiles, Model};

use crate::textures::{codes_and_words, model_naming, tga};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The file is always called .png: content tells the format.
fn wearing(image: &[u8]) -> Model {
    let files = MemoryFiles::new();
    files.insert("m.x", model_naming(&["t.png"]));
    files.insert("t.png", image);
    Loader::new().files(&files).load("m.x").unwrap()
}

fn decoded(image: &[u8]) -> Result<Vec<[u8; 4]>, String> {
    let model = wearing(image);
    model.textures()[0].image().map(|image| image.pixels().to_vec()).ok_or_else(|| codes_and_words(&model))
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn bmp([width, height]: [u32; 2], depth: u32, pixels: &[u8]) -> Vec<u8> {
    [b"BM", &words(&[0, 0, 54, 40, width, height, depth << 16 | 1, 0, 0, 0, 0, 0, 0])[..], pixels].concat()
}

fn dds(side: u32, format: [u32; 7], pixels: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, side, side][..], &[0; 14], &[32], &format, &[0x1000, 0, 0, 0, 0]].concat();
    [b"DDS ", &words(&header)[..], pixels].concat()
}

#[test]
fn bmp_keeps_its_alpha_and_may_lack_its_padding() {
    assert_eq!(decoded(&bmp([1, 2], 32, &[1, 2, 3, 40, 5, 6, 7, 80])).unwrap(), [[7, 6, 5, 80], [3, 2, 1, 40]]);
    assert_eq!(decoded(&bmp([1, 1], 32, &[1, 2, 3, 0])).unwrap(), [[3, 2, 1, 255]]);
    assert_eq!(decoded(&bmp([1, 1], 24, &[1, 2, 3])).unwrap(), [[3, 2, 1, 255]]);
}

#[test]
fn tga_keeps_its_alpha_at_16_and_32_bits() {
    assert_eq!(decoded(&tga(&[[1, 2, 3, 4]])).unwrap(), [[1, 2, 3, 4]]);
    let sixteen = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, 1, 0x00, 0xfc, 0x1f, 0x00];
    assert_eq!(decoded(&sixteen).unwrap(), [[255, 0, 0, 255], [0, 0, 255, 0]]);
}

#[test]
fn dds_is_read_plain_and_with_dxt1_alpha() {
    let plain = dds(1, [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[1, 2, 3, 4]);
    assert_eq!(decoded(&plain).unwrap(), [[3, 2, 1, 4]]);
    let dxt1 = dds(4, [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[0x1f, 0, 0, 0xf8, 0b0011_0100, 0, 0, 0]);
    assert_eq!(decoded(&dxt1).unwrap()[..3], [[0, 0, 255, 255], [255, 0, 0, 255], [0; 4]]);
}

#[test]
fn a_bad_image_is_a_warning_with_its_cause() {
    assert!(decoded(b"<html>").unwrap_err().contains("texture-unreadable"));
    assert!(decoded(&bmp([40_000, 1], 24, &[0; 99])).unwrap_err().contains("32768"));
    assert!(
        decoded(&dds(8192, [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[])).unwrap_err().contains("cut off")
    );
}

#[test]
fn a_24_bit_bmp_may_have_bit_fields() {
    let header = words(&[0, 0, 66, 40, 1, 1, 24 << 16 | 1, 3, 0, 0, 0, 0, 0, 0xff, 0xff00, 0xff_0000]);
    assert_eq!(decoded(&[b"BM", &header[..], &[1, 2, 3, 0]].concat()).unwrap(), [[1, 2, 3, 255]]);
}

#[test]
fn a_tga_s_count_of_alpha_bits_is_ignored() {
    let with = |depth, alpha_bits, pixels: &[u8]| {
        decoded(&[&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, depth, alpha_bits], pixels].concat()).unwrap()
    };
    for alpha_bits in [0, 1, 8, 15] {
        assert_eq!(with(24, alpha_bits, &[0, 0, 255, 255, 0, 0]), [RED, BLUE]);
        assert_eq!(with(32, alpha_bits, &[0, 0, 255, 255, 255, 0, 0, 9]), [RED, [0, 0, 255, 9]]);
        assert_eq!(with(16, alpha_bits, &[0x00, 0x7c, 0x1f, 0x00]), [RED, BLUE]);
    }
}

#[test]
fn a_plain_dds_is_read_by_whatever_masks_it_has() {
    for (name, format, stored, pixel) in [
        ("X8B8G8R8", [0x40, 0, 32, 0xff, 0xff00, 0xff_0000, 0], &[1, 2, 3, 4][..], [1, 2, 3, 255]),
        ("R8G8B8", [0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], &[1, 2, 3], [3, 2, 1, 255]),
        ("X1R5G5B5", [0x40, 0, 16, 0x7c00, 0x3e0, 0x1f, 0], &[0x10, 0x7c], [255, 0, 132, 255]),
        ("X4R4G4B4", [0x40, 0, 16, 0xf00, 0xf0, 0xf, 0xf000], &[0x23, 0x41], [17, 34, 51, 255]),
        ("A8R3G3B2", [0x41, 0, 16, 0xe0, 0x1c, 0x3, 0xff00], &[0xe1, 7], [255, 0, 85, 7]),
        (
            "A2R10G10B10",
            [0x41, 0, 32, 0x3ff0_0000, 0xf_fc00, 0x3ff, 0xc000_0000],
            &[0, 2, 0xf0, 0x7f],
            [255, 0, 128, 85],
        ),
        ("L8", [0x2_0000, 0, 8, 0xff, 0, 0, 0], &[90], [90, 90, 90, 255]),
        ("L16", [0x2_0000, 0, 16, 0xffff, 0, 0, 0], &[1, 90], [90, 90, 90, 255]),
        ("A8L8", [0x2_0001, 0, 16, 0xff, 0, 0, 0xff00], &[90, 7], [90, 90, 90, 7]),
        ("A4L4", [0x2_0001, 0, 8, 0xf, 0, 0, 0xf0], &[0x12], [34, 34, 34, 17]),
        ("A8", [0x2, 0, 8, 0, 0, 0, 0xff], &[7], [0, 0, 0, 7]),
    ] {
        assert_eq!(decoded(&dds(1, format, stored)).unwrap(), [pixel], "{name}");
    }
}

#[test]
fn a_dds_may_have_a_palette() {
    let palette: Vec<u8> = (0..=255).flat_map(|index| [index, 1, 2, 200]).collect();
    let with =
        |flags, depth, stored: &[u8]| decoded(&dds(1, [flags, 0, depth, 0, 0, 0, 0], &[&palette, stored].concat()));
    assert_eq!(with(0x20, 8, &[9]).unwrap(), [[9, 1, 2, 200]]);
    assert_eq!(with(0x21, 16, &[9, 50]).unwrap(), [[9, 1, 2, 50]]);
    assert!(with(0x20, 8, &[]).unwrap_err().contains("cut off"));
}

#[test]
fn dxt3_and_dxt5_have_four_colours_whichever_end_is_the_greater() {
    let blue_to_red = [0x1f, 0, 0, 0xf8, 0b1110_0100, 0, 0, 0];
    for (name, solid) in [(b"DXT3", [255; 8]), (b"DXT5", [255, 255, 0, 0, 0, 0, 0, 0])] {
        // Five pixels a side take four blocks.
        let image = dds(5, [4, u32::from_le_bytes(*name), 0, 0, 0, 0, 0], &[solid, blue_to_red].concat().repeat(4));
        let pixels = decoded(&image).unwrap();
        assert_eq!(pixels[..5], [BLUE, RED, [85, 0, 170, 255], [170, 0, 85, 255], BLUE]);
        assert_eq!((pixels.len(), &pixels[20..]), (25, &pixels[..5]));
    }
}

#[test]
fn one_colour_without_alpha_is_told() {
    let forgotten = wearing(&tga(&[[255, 0, 0, 0]; 2]));
    assert_eq!(forgotten.textures()[0].image().unwrap().pixels(), [RED; 2]);
    assert!(codes_and_words(&forgotten).contains("drawn opaque [invisible-texture]"));
    let meant = wearing(&tga(&[[0; 4]; 2]));
    assert_eq!(meant.textures()[0].image().unwrap().pixels(), [[0; 4]; 2]);
    assert!(codes_and_words(&meant).contains("is invisible [invisible-texture]"));
    let unused = wearing(&tga(&[[255, 0, 0, 0], [0, 0, 255, 0]]));
    assert_eq!(unused.textures()[0].image().unwrap().pixels(), [RED, BLUE]);
    assert_eq!(codes_and_words(&unused), "");
}

#[test]
fn a_model_s_textures_have_a_limit_together() {
    let files = MemoryFiles::new();
    for name in ["a.bmp", "b.bmp", "c.bmp"] {
        files.insert(name, bmp([16_384, 16_384], 24, &[]));
    }
    files.insert("three.x", model_naming(&["a.bmp", "b.bmp", "c.bmp"]));
    files.insert("same.x", model_naming(&["a.bmp", "A.BMP", "./a.bmp"]));
    let error = Loader::new().files(&files).load("three.x").unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().starts_with("three.x: "), "{error}");
    assert!(Loader::new().files(&files).load("same.x").is_ok());
}

#[test]
fn no_change_to_a_header_makes_a_decoder_panic() {
    let dxt5 = dds(4, [4, u32::from_le_bytes(*b"DXT5"), 0, 0, 0, 0, 0], &[7; 16]);
    let masked = dds(2, [0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000], &[7; 8]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut readable = 0;
    for image in [dxt5, masked, bmp([2, 2], 32, &[7; 16]), bmp([2, 2], 24, &[7; 16]), tga(&[RED, BLUE])] {
        for _ in 0..400 {
            let mut changed = image.clone();
            changed[random.usize(..image.len())] = random.choice([0, 1, 3, 16, 32, 64, 128, 255]).unwrap();
            readable += usize::from(decoded(&changed).is_ok());
        }
    }
    assert!((1000..1950).contains(&readable), "{readable}");
}
