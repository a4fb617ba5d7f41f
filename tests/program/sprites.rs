//! `sprite` and `bake`.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::common::*;
use crate::movies::{film, milliseconds};

/// Holds `sheet.png`: three columns and two rows of 4x2 pixels, whose red is 40 times the cell's number.
fn with_sheet() -> Folder {
    let folder = Folder::with(&[]);
    let pixel = |x, y| Rgba([40 * (x / 4 + y / 2 * 3) as u8, 200, 0, 255]);
    RgbaImage::from_fn(12, 4, pixel).save(folder.path("sheet.png")).unwrap();
    folder
}

/// The number of the cell that fills the picture, with nothing of its neighbours.
#[track_caller]
fn cell(image: &RgbaImage) -> u8 {
    assert!(image.pixels().all(|pixel| pixel.0 == [image[(0, 0)][0], 200, 0, 255]));
    image[(0, 0)][0] / 40
}

fn cells(folder: &Folder, args: &str) -> Vec<u8> {
    film(folder, &format!("sprite {args}"), "out.apng").iter().map(|frame| cell(frame.buffer())).collect()
}

#[test]
fn a_sheet_with_a_part_filled_row_wraps_at_both_ends() {
    let (folder, sheet) = (with_sheet(), "sheet.png --grid 3x2 --frames 5 --scale 2.5");
    assert_eq!(cells(&folder, sheet), [0, 1, 2, 3, 4]);
    assert_eq!(cells(&folder, &format!("{sheet} --duration 0.7")), [0, 1, 2, 3, 4, 0, 1]);
    assert_eq!(cells(&folder, &format!("{sheet} --duration 0.7 --reverse")), [4, 3, 2, 1, 0, 4, 3]);
    assert_eq!(cells(&folder, &format!("{sheet} --duration 0.4 --fps 10 --speed 2 --once")), [0, 2, 4, 4]);
    assert_eq!(cell(&folder.draw(&format!("sprite {sheet} --interval 0.25 --time 1250000.75"))), 3);
}

#[test]
fn images_play_in_number_order_on_one_canvas() {
    let folder = Folder::with(&[]);
    folder.write("book/notes.txt", "not an image");
    for (name, red) in [("f10.bmp", 80), ("f9.png", 40), ("f1.tga", 0)] {
        RgbaImage::from_pixel(2, 2, Rgba([red, 200, 0, 255])).save(folder.path("book").join(name)).unwrap();
    }
    assert_eq!(cells(&folder, "book"), [0, 1, 2]);
    RgbaImage::new(6, 4).save(folder.path("book/f11.png")).unwrap();
    let first = folder.draw("sprite book");
    assert_eq!((first.dimensions(), box_of(&first, |pixel| pixel != GREY)), ((6, 4), Some([2, 1, 3, 2])));
}

#[test]
fn the_colour_key_the_tint_and_the_transforms() {
    const PIXELS: [(char, [u8; 4]); 6] = [
        ('W', [255; 4]),
        ('R', [255, 0, 0, 255]),
        ('G', [0, 255, 0, 255]),
        ('M', [255, 0, 255, 255]),
        ('B', [0, 0, 255, 255]),
        ('.', GREY),
    ];
    let folder = Folder::with(&[]);
    RgbaImage::from_fn(2, 2, |x, y| Rgba(PIXELS[(2 * y + x) as usize].1)).save(folder.path("a.png")).unwrap();
    let letter = |pixel: &Rgba<u8>| PIXELS.iter().find(|known| known.1 == pixel.0).map_or('?', |known| known.0);
    for (flags, want) in [
        ("", "WR GM"),
        ("--color-key ff00ff", "WR G."),
        ("--tint ff00ff --color-key 00ff00", "MR .M"),
        ("--scale 2,1", "WWRR GGMM"),
        ("--scale -1,1", "RW MG"),
        ("--angle 90", "GW MR"),
        ("--size 3x3 --pivot 0,0 --position 1,0", ".WR .GM ..."),
        ("--size 3x3 --pivot 0,0 --position 2,1 --angle 90", "... GW. MR."),
    ] {
        let rows: Vec<String> =
            folder.draw(&format!("sprite a.png {flags}")).rows().map(|row| row.map(letter).collect()).collect();
        assert_eq!(rows.join(" "), want, "{flags}");
    }
}

#[test]
fn aseprite_s_layouts_keep_their_order_tags_and_durations() {
    let folder = with_sheet();
    let frame = |x, y, duration| json!({"frame": {"x": x, "y": y, "w": 4, "h": 2}, "duration": duration});
    let [a, b, c] = [frame(8, 2, 100), frame(4, 0, 200), frame(0, 2, 100)];
    let tags =
        json!([{"name": "Go", "from": 0, "to": 1}, {"name": "Swing", "from": 0, "to": 2, "direction": "pingpong"}]);
    for frames in [json!([a, b, c]), json!({"f 9": a, "f 10": b, "f 11": c})] {
        folder
            .write("s.json", json!({"frames": frames, "meta": {"image": "sheet.png", "frameTags": tags}}).to_string());
        assert_eq!(cells(&folder, "s.json"), [5, 1, 1]);
        assert_eq!(cells(&folder, "s.json --clip Swing"), [5, 1, 1, 3, 1, 1]);
    }
    folder.assert_refuses("sprite s.json --clip Run -o a.png", 1, r#""Go", "Swing""#);
}

#[test]
fn errors_say_what_to_change() {
    let folder = with_sheet();
    folder.write("bad.png", "no image");
    folder.assert_refuses("sprite sheet.png --grid 5x2 -o a.png", 1, "1, 2, 3, 4, 6, 12");
    folder.assert_refuses("sprite sheet.png --grid 3x2 --frames 7 -o a.png", 1, "fewer frames");
    folder.assert_refuses("sprite sheet.png --interval 0 -o a.png", 2, "above 0");
    folder.assert_refuses("sprite sheet.png bad.png -o a.png", 1, "bad.png: not a BMP");
}

#[test]
fn a_baked_sheet_holds_each_cell_whole_and_plays_back() {
    let folder = Folder::with_knight();
    folder
        .run("bake knight.x --clip Attack --attach sword.x@R_Hand --frames 3 --directions 4 --size 48x64 -o s.png", 0);
    let (sheet, json): (_, Value) = (folder.image("s.png"), serde_json::from_slice(&folder.read("s.json")).unwrap());
    assert_eq!((sheet.dimensions(), json["frames"].as_array().unwrap().len()), ((144, 256), 12));
    assert_eq!(json["meta"]["frameTags"][1], json!({"name": "Attack_090", "from": 3, "to": 5, "direction": "forward"}));
    let cut = |column: u32, row: u32| imageops::crop_imm(&sheet, 48 * column, 64 * row, 48, 64).to_image();
    for index in 0..12 {
        let [left, top, right, bottom] = box_of(&cut(index % 3, index / 3), |pixel| pixel[3] > 0).unwrap();
        assert!(left > 0 && top > 0 && right < 47 && bottom < 63 && bottom - top > 20, "cell {index}");
    }
    let played = film(&folder, "sprite s.json --clip Attack_090 --background transparent --fps 3.2", "a.apng");
    assert_eq!((played.len(), milliseconds(&played)), (3, 933));
    let solid =
        |image: &RgbaImage| image.pixels().map(|pixel| (pixel[3] == 255).then_some(pixel.0)).collect::<Vec<_>>();
    assert!(solid(played[0].buffer()) == solid(&cut(0, 1)) && solid(played[2].buffer()) == solid(&cut(2, 1)));
}

#[test]
fn baked_edges_have_the_model_s_own_colour() {
    let folder = Folder::with(&[]);
    let material = "MeshMaterialList { 1; 1; 0; Material { 0;0;0;1;; 0; 0;0;0;; 1;0;0;; } }";
    folder.write("a.x", format!("xof 0303txt 0032 Mesh {{ 3; 0;0;0;, 0.3;2;0;, 1;0.2;0;; 1; 3;0,1,2;; {material} }}"));
    let sheet = folder.draw("bake a.x --directions 1 --size 40x40");
    let edge: Vec<_> = sheet.pixels().filter(|pixel| (1..255).contains(&pixel[3])).collect();
    assert!(edge.len() > 30 && edge.iter().all(|pixel| pixel[0] >= 253 && pixel.0[1..3] == [0, 0]), "{edge:?}");
}
