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
        assert_eq!(cells(&folder, "s.json --fps 10"), [5, 1, 1]);
        assert_eq!(cells(&folder, "s.json --clip Swing --fps 10"), [5, 1, 1, 3, 1, 1]);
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

/// Writes `s.json`, whose frames are the first cells of the sheet, with these names and milliseconds.
fn describe(folder: &Folder, frames: &[(&str, u32)], tags: Value) {
    let frame = |(index, (name, duration)): (usize, &(&str, u32))| json!({"filename": name, "frame": {"x": index % 3 * 4, "y": index / 3 * 2, "w": 4, "h": 2}, "duration": duration});
    let frames: Vec<Value> = frames.iter().enumerate().map(frame).collect();
    folder.write("s.json", json!({"frames": frames, "meta": {"image": "sheet.png", "frameTags": tags}}).to_string());
}

/// Each frame's cell and milliseconds.
fn timed(folder: &Folder, args: &str, name: &str) -> Vec<(u8, u32)> {
    let frames = film(folder, &format!("sprite {args}"), name);
    frames.chunks(1).map(|frame| (cell(frame[0].buffer()), milliseconds(frame))).collect()
}

#[test]
fn a_movie_has_each_cell_once_with_its_duration() {
    let folder = with_sheet();
    describe(&folder, &[("", 133), ("", 134), ("", 500)], json!([]));
    assert_eq!(timed(&folder, "s.json", "a.apng"), [(0, 133), (1, 134), (2, 500)]);
    assert_eq!(timed(&folder, "s.json", "a.gif"), [(0, 130), (1, 140), (2, 500)]);
    assert_eq!(timed(&folder, "s.json --speed -1", "a.apng"), [(2, 500), (1, 134), (0, 133)]);
    assert_eq!(timed(&folder, "s.json --tick 200", "a.apng"), [(1, 67), (2, 500), (0, 133), (1, 67)]);
    assert_eq!(timed(&folder, "s.json --range 100..300", "a.apng"), [(0, 33), (1, 134), (2, 33)]);
    assert_eq!(timed(&folder, "s.json --once --duration 2", "a.apng"), [(0, 133), (1, 134), (2, 1733)]);
    describe(&folder, &[("", 10), ("", 10), ("", 100_000)], json!([]));
    assert_eq!(timed(&folder, "s.json", "a.gif"), [(0, 20), (2, 50_000), (2, 50_000)]);
}

#[test]
fn an_animated_image_is_a_flip_book() {
    let folder = with_sheet();
    describe(&folder, &[("", 130), ("", 40), ("", 500)], json!([]));
    for name in ["in.gif", "in.apng"] {
        folder.run(&format!("sprite s.json -o {name}"), 0);
        assert_eq!(timed(&folder, name, "a.apng"), [(0, 130), (1, 40), (2, 500)]);
    }
    assert_eq!(timed(&folder, "in.gif --frames 2 --interval 1 --reverse", "a.apng"), [(1, 1000), (0, 1000)]);
    folder.assert_refuses("sprite in.gif sheet.png -o a.png", 1, "give it alone");
    assert!(folder.run("render --texture in.gif --size 8x8 -o a.png", 0).1.contains("[animated-image]"));
}

#[test]
fn a_sheet_of_one_tag_may_list_them_all() {
    let folder = with_sheet();
    let tags = json!([
        {"name": "Idle", "from": 0, "to": 1},
        {"name": "Walk", "from": 2, "to": 4},
        {"name": "Back", "from": 5, "to": 7, "direction": "reverse"},
    ]);
    for (first, want) in
        [("hero 2.aseprite", [0, 1, 2]), ("hero 5.aseprite", [2, 1, 0]), ("hero #Back 0.ase", [2, 1, 0])]
    {
        describe(&folder, &[(first, 100), ("", 100), ("", 100)], tags.clone());
        assert_eq!(cells(&folder, "s.json"), want, "{first}");
    }
    describe(&folder, &[("", 100)], tags);
    folder.assert_refuses("sprite s.json -o a.png", 1, "the frames are 0 to 0");
}

#[test]
fn a_tag_with_a_repeat_plays_so_often_and_stops() {
    let folder = with_sheet();
    for (direction, repeat, want) in [
        ("forward", json!("2"), &[0, 1, 2, 0, 1, 2][..]),
        ("pingpong", json!("1"), &[0, 1, 2]),
        ("pingpong_reverse", json!(3.0), &[2, 1, 0, 1, 2, 1, 0]),
    ] {
        let tag = json!({"name": "A", "from": 0.0, "to": 2.0, "direction": direction, "repeat": repeat});
        describe(&folder, &[("", 100); 3], json!([tag]));
        assert_eq!(cells(&folder, "s.json"), want);
        assert_eq!(Some(&cell(&folder.draw("sprite s.json --time 99.15"))), want.last());
    }
    let written = folder.read("out.apng");
    let control = png::Decoder::new(std::io::Cursor::new(written)).read_info().unwrap().info().animation_control;
    assert_eq!(control.unwrap().num_plays, 1);
}

#[test]
fn inner_padding_is_left_out() {
    let folder = Folder::with(&[]);
    let mut sheet = RgbaImage::new(8, 6);
    imageops::replace(&mut sheet, &RgbaImage::from_pixel(4, 2, Rgba([80, 200, 0, 255])), 2, 2);
    sheet.save(folder.path("s.png")).unwrap();
    let frame = json!({
        "frame": {"x": 0.0, "y": 0, "w": 8.0, "h": 6},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 2},
        "sourceSize": {"w": 4.0, "h": 2},
    });
    folder.write("s.json", json!({"frames": [frame]}).to_string());
    assert_eq!(cell(&folder.draw("sprite s.json")), 2);
}

#[test]
fn tags_and_cells_have_limits() {
    let folder = with_sheet();
    describe(&folder, &[("", 100); 2], vec![json!({"name": "A", "from": 0, "to": 1, "repeat": 30_000}); 17].into());
    folder.assert_refuses("sprite s.json -o a.png", 1, "limit of 1000000");
    let whole = json!({"frame": {"x": 0, "y": 0, "w": 16_384, "h": 16_384}});
    folder.write("s.json", json!({"frames": vec![whole; 3]}).to_string());
    folder.assert_refuses("sprite s.json -o a.png", 1, "all cells together");
}

#[test]
fn for_phaser_the_frames_are_called_by_their_numbers() {
    let folder = Folder::with_knight();
    folder.run("bake knight.x --frames 2 --directions 2 --size 8x8 --phaser -o s.png", 0);
    let json: Value = serde_json::from_slice(&folder.read("s.json")).unwrap();
    let names: Vec<&Value> = json["frames"].as_array().unwrap().iter().map(|frame| &frame["filename"]).collect();
    assert_eq!(names, ["0", "1", "2", "3"]);
}
