//! A zip is a folder.

use xplay::{ErrorKind, Loader, MemoryFiles, Model};

use crate::textures::{codes_and_words, model_naming, tga};
use crate::zip::{Member, zip};

fn load(archive: Vec<u8>, member: &str) -> xplay::Result<Model> {
    let files = MemoryFiles::new();
    files.insert("outside.tga", tga(&[[9; 4]]));
    files.insert("pack.ZIP", archive);
    Loader::new().files(&files).load(format!("pack.ZIP/{member}"))
}

#[test]
fn names_are_read_in_utf_8_or_an_old_code_page() {
    for (page, model, image) in [
        ("utf-8", "路線/models/駅.x", "路線/tex/木目.tga"),
        ("shift_jis", "路線/models/駅.x", "路線/tex/表ソ.tga"),
        ("gbk", "我的模型文件/models/汽车.x", "我的模型文件/tex/木头的纹理.tga"),
        ("ibm866", "Мои модели/models/машина.x", "Мои модели/tex/дерево.tga"),
    ] {
        let encode =
            |text: &str| encoding_rs::Encoding::for_label(page.as_bytes()).unwrap().encode(text).0.into_owned();
        let name = format!("../tex/{}", image.rsplit('/').next().unwrap());
        let archive = zip(&[
            Member::new(encode(&model.replace('/', "\\")), model_naming(&[name])),
            Member::new(encode(image), tga(&[[9; 4]])),
        ]);
        let model = load(archive, model).unwrap();
        assert!(model.textures()[0].image().is_some() && model.warnings().is_empty(), "{page}");
    }
}

#[test]
fn a_texture_is_found_even_if_the_archive_s_code_page_is_misjudged() {
    // Too short to tell.
    let name = encoding_rs::BIG5.encode("木.tga").0;
    let files = MemoryFiles::new();
    files.insert("a.zip", zip(&[Member::new("m.x", model_naming(&[&name])), Member::new(name, tga(&[[9; 4]]))]));
    let model = Loader::new().files(&files).code_page("big5").load("a.zip/m.x").unwrap();
    assert!(model.textures()[0].image().is_some());
}

#[test]
fn nothing_leads_out_of_an_archive() {
    let model = |texture| model_naming(&[texture]);
    let archive = || {
        zip(&[
            Member::new("../../m.x", model("first")),
            Member::new("m.x", model("../outside.tga")),
            Member::new("C:/con.x", model("aux.tga")),
            Member::new("C:/aux.tga", tga(&[[9; 4]])),
        ])
    };
    let sound = load(archive(), "m.x").unwrap();
    assert_eq!((sound.textures()[0].name(), sound.textures()[0].path()), ("../outside.tga", None));
    let climbing = load(archive(), "m_2.x").unwrap();
    assert!(codes_and_words(&climbing).contains(r#""../../m.x", is unsafe"#));
    assert!(load(archive(), "C_/_con.x").unwrap().textures()[0].image().is_some());
}

#[test]
fn a_bad_archive_gets_its_cause() {
    let member = || Member::new("m.x", model_naming(&[""]));
    let whole = zip(&[member()]);
    let mut changed = whole.clone();
    changed[60] ^= 1;
    let huge = |name: u8| Member { stated_size: 1 << 30, ..Member::new([name], []) };
    for (archive, kind, words) in [
        (whole[..whole.len() / 2].to_vec(), ErrorKind::Malformed, "damaged or cut off"),
        (changed, ErrorKind::Malformed, "damaged"),
        (zip(&[Member { stated_size: 20, ..member() }]), ErrorKind::Malformed, "damaged"),
        (zip(&[Member { flags: 1, ..member() }]), ErrorKind::Io, "encrypted"),
        (zip(&[Member { method: 14, ..member() }]), ErrorKind::Io, "another program"),
        (zip(&[Member { stated_size: 2 << 30, ..member() }]), ErrorKind::Limit, "1 GiB"),
        (zip(&(b'a'..b'j').map(huge).collect::<Vec<_>>()), ErrorKind::Limit, "8 GiB"),
        (zip(&[]), ErrorKind::Io, "no such file"),
    ] {
        let error = load(archive, "m.x").unwrap_err();
        let said = error.to_string();
        assert!(error.kind() == kind && said.starts_with("pack.ZIP") && said.contains(words), "{words}: {said}");
    }
}

#[test]
fn a_loader_sees_an_archive_that_has_changed() {
    let files = MemoryFiles::new();
    let loader = Loader::new().files(&files);
    for name in ["a.png", "longer.png"] {
        files.insert("a.zip", zip(&[Member::new("m.x", model_naming(&[name]))]));
        assert_eq!(loader.load("a.zip/m.x").unwrap().textures()[0].name(), name);
    }
}

#[test]
fn names_from_western_windows_are_in_the_code_page_of_dos() {
    for (model, image, spelled, page) in [
        (&b"T\x81r.x"[..], &b"T\x81r_gr\x81n.tga"[..], ["Tür.x", "Tür_grün.tga"], "windows-1252"),
        (b"ch\x83teau.x", b"fa\x87ade.tga", ["château.x", "façade.tga"], "windows-1252"),
        (b"m.x", b"\x9b.tga", ["m.x", "ø.tga"], "windows-1252"),
        (b"ksi\xa5\xbeka.x", b"ok\x88adka.tga", ["książka.x", "okładka.tga"], "windows-1250"),
    ] {
        let name = encoding_rs::Encoding::for_label(page.as_bytes()).unwrap().encode(spelled[1]).0;
        let files = MemoryFiles::new();
        files.insert("a.zip", zip(&[Member::new(model, model_naming(&[name])), Member::new(image, tga(&[[9; 4]]))]));
        let model = Loader::new().files(&files).code_page(page).load(format!("a.zip/{}", spelled[0])).unwrap();
        assert!(model.textures()[0].image().is_some(), "{spelled:?}");
    }
}

#[test]
fn a_small_archive_does_not_stand_for_a_huge_model() {
    let error = load(zip(&[Member { stated_size: 20 << 20, ..Member::new("m.x", "xof ") }]), "m.x").unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("packed size"), "{error}");
}
