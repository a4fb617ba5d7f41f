//! `xplay catalog`

use serde_json::{Value, json};

use crate::common::*;

const BROKEN: &str = "xof 0303txt 0032 Mesh { 3; 0;0";

fn catalog(folder: &Folder, args: &str) -> Vec<Value> {
    folder.run(&format!("catalog {args} -o site"), 0);
    serde_json::from_slice(&folder.read("site/catalog.json")).unwrap()
}

fn column(rows: &[Value], field: &str) -> Value {
    let with_slashes =
        |row: &Value| row[field].as_str().map_or(row[field].clone(), |text| text.replace('\\', "/").into());
    rows.iter().map(with_slashes).collect()
}

fn picture(folder: &Folder, name: &Value) -> image::RgbaImage {
    folder.image(&format!("site/{}", name.as_str().unwrap()))
}

#[test]
fn each_file_has_a_picture_and_what_info_says_and_a_broken_one_has_its_error() {
    let folder = Folder::with_knight();
    folder.write("broken.x", BROKEN);
    folder.write("nothing.x", "xof 0303txt 0032");
    let rows = catalog(&folder, "sword.x nothing.x knight.x broken.x");
    assert_eq!(column(&rows, "path"), json!(["broken.x", "knight.x", "nothing.x", "sword.x"]));
    let [broken, knight, nothing, sword] = &rows[..] else { unreachable!() };
    assert!(broken["error"].as_str().unwrap().contains("broken.x") && broken["picture"].is_null());
    assert!(nothing["error"].is_null() && nothing["picture"].is_null());
    assert!(sword["preview"].is_null());

    let info = folder.json("info knight.x --json");
    for field in ["meshes", "triangles", "materials", "bounds", "clips", "textures", "warnings"] {
        assert_eq!(knight[field], info[field], "{field}");
    }
    assert_eq!(knight["frames"], info["frames"].as_array().unwrap().len());
    let still = picture(&folder, &knight["picture"]);
    let [_, top, _, bottom] = box_of(&still, |pixel| pixel[3] == 255).unwrap();
    assert!(top > 4 && bottom < 252 && bottom - top > 200, "{top} to {bottom}");
    assert!(box_of(&still, |[red, _, blue, _]| blue > 130 && red < 60).is_some(), "the tunic is blue");
}

#[test]
fn a_preview_holds_the_frames_of_a_clip() {
    let folder = Folder::with_knight();
    let preview = &catalog(&folder, "knight.x")[0]["preview"];
    let (strip, frames) = (picture(&folder, &preview["picture"]), preview["frames"].as_u64().unwrap() as u32);
    let side = strip.width();
    assert_eq!(strip.height(), frames * side);
    let frame = |number| image::imageops::crop_imm(&strip, 0, number * side, side, side).to_image();
    assert!(differing(&frame(0), &frame(frames / 4), 8) > 200);
}

#[test]
fn a_copy_names_the_first_file_with_its_bytes() {
    let folder = Folder::with(&[]);
    let sword = std::fs::read_to_string(project("data/sword.x")).unwrap();
    for (name, end) in [("m10.x", "#a"), ("m2.x", "#a"), ("m3.x", "#b"), ("old/m1.x", "#a")] {
        folder.write(&format!("tree/{name}"), format!("{sword}{end}"));
    }
    let rows = catalog(&folder, "tree tree/m3.x");
    assert_eq!(column(&rows, "path").as_array().unwrap().len(), 4);
    assert_eq!(column(&rows, "same_as"), json!([null, null, "tree/m2.x", "tree/m2.x"]));
}

#[test]
fn a_zip_is_a_folder() {
    use std::io::Write;

    let folder = Folder::with_knight();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("pack.zip")).unwrap());
    for (member, file) in [("a/騎士.x", "knight.x"), ("a/knight.png", "knight.png"), ("a/騎士2.x", "knight.x")] {
        zip.start_file(member, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&folder.read(file)).unwrap();
    }
    zip.finish().unwrap();
    let rows = catalog(&folder, "pack.zip knight.x");
    assert_eq!(column(&rows, "path"), json!(["knight.x", "pack.zip/a/騎士.x", "pack.zip/a/騎士2.x"]));
    assert_eq!(column(&rows, "same_as"), json!([null, "knight.x", "knight.x"]));
    assert_eq!(picture(&folder, &rows[1]["picture"]), picture(&folder, &rows[0]["picture"]));
}

#[test]
fn names_stay_text_in_the_page() {
    let folder = Folder::with(&[]);
    let name = "</script><!--<b>{script}&.png";
    let material = format!("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"{name}\"; }} }}");
    let mesh = format!("Mesh {{ 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {{ 1; 1; 0; {material} }} }}");
    folder.write("a.x", format!("xof 0303txt 0032 {mesh}"));
    let rows = catalog(&folder, "a.x");
    assert_eq!(rows[0]["textures"][0]["name"], name);
    let page = String::from_utf8(folder.read("site/index.html")).unwrap();
    let list = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    assert_eq!(serde_json::from_str::<Vec<Value>>(list).unwrap(), rows);
    assert!(!page.contains("://"), "the page must work offline");
}

#[test]
fn a_second_run_replaces_the_catalog_and_nothing_else() {
    let folder = Folder::with_knight();
    catalog(&folder, "knight.x sword.x");
    folder.write("site/catalog-pictures/mine.png", "kept");
    let rows = catalog(&folder, "sword.x");
    assert_eq!(
        folder.list("site"),
        [rows[0]["picture"].as_str().unwrap(), "catalog-pictures/mine.png", "catalog.json", "index.html"]
    );
    folder.write("home/index.html", "<p>My page");
    folder.assert_refuses("catalog sword.x -o home", 1, "never written over");
    folder.assert_refuses("catalog sword.x -o knight.x", 1, "knight.x");
    folder.assert_refuses("catalog home -o other", 1, "home");
}

#[test]
fn a_catalog_is_known_by_its_mark_and_a_file_that_only_looks_like_one_is_kept() {
    let folder = Folder::with_knight();
    let rows = catalog(&folder, "knight.x sword.x");
    let page = String::from_utf8(folder.read("site/index.html")).unwrap();
    folder.write("site/index.html", format!("\u{feff}{}", page.replace('\n', "\r\n")));
    folder.write("site/catalog-pictures/0123456789abcdef-still.png", "mine");
    catalog(&folder, "knight.x sword.x");
    assert_eq!(folder.read("site/catalog-pictures/0123456789abcdef-still.png"), b"mine");

    let picture = format!("site/{}", rows[1]["picture"].as_str().unwrap());
    let mine = "[\n{\"path\":\"mine.x\"}\n]\n";
    for (name, output) in [(picture.as_str(), "site"), ("site/catalog.json", "site"), ("shop/catalog.json", "shop")] {
        folder.write(name, mine);
        folder.assert_refuses(&format!("catalog sword.x -o {output}"), 1, "never written over");
        assert_eq!(folder.read(name), mine.as_bytes());
    }
}

/// The page is the one that it wrote, without its style, controls and script.
#[test]
fn a_catalog_of_the_first_release_is_replaced() {
    let folder = Folder::with_knight();
    for name in ["index.html", "catalog.json"] {
        let released = std::fs::read(project(&format!("tests/data/page/catalog-0.1.0/{name}"))).unwrap();
        folder.write(&format!("site/{name}"), released);
    }
    assert_eq!(column(&catalog(&folder, "knight.x"), "path"), json!(["knight.x"]));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let folder = Folder::with_knight();
    let picture = catalog(&folder, "sword.x")[0]["picture"].as_str().unwrap().to_owned();
    std::fs::create_dir(folder.path("outside")).unwrap();
    let links = [("index.html", "a"), ("catalog.json", "b"), ("catalog-pictures", ""), (picture.as_str(), "c")];
    for (number, (name, target)) in links.into_iter().enumerate() {
        let link = folder.path(&format!("pack{number}/{name}"));
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(folder.path("outside").join(target), link).unwrap();
        let (_, message) = folder.run(&format!("catalog sword.x -o pack{number}"), 1);
        assert!(message.contains("this is a link"), "{name}");
    }
    assert!(folder.list("outside").is_empty());
}
