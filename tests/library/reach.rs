//! A stranger's model cannot pull in the user's files, and a game keeps its own.

use std::path::{Path, PathBuf};

use xplay::{Loader, MemoryFiles, Model};

use crate::textures::{codes_and_words, model_naming, tga, write};

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(path);
        write(&path, bytes.as_ref());
        path
    }
}

fn is_dressed(model: &Model) -> bool {
    model.textures()[0].image().is_some()
}

#[test]
fn an_image_is_taken_only_from_the_model_s_reach() {
    for (model, name, image, is_taken) in [
        ("Downloads/pack/a.x", "../../Pictures/me.tga", "Pictures/me.tga", false),
        ("Downloads/pack/a.x", "../other/me.tga", "Downloads/other/me.tga", false),
        ("Downloads/pack/a.x", "../me.tga", "Downloads/me.tga", false),
        ("Downloads/pack/models/a.x", "../me.tga", "Downloads/pack/me.tga", true),
        ("Downloads/a.x", "me.tga", "Downloads/me.tga", true),
        ("Downloads/a.x", "me.tga", "Downloads/Textures/cars/me.tga", true),
        ("Downloads/a.x", "taxes/me.tga", "Downloads/taxes/me.tga", false),
        ("work/inbox/pack/a.x", "me.tga", "work/client/me.tga", false),
        ("work/inbox/pack/a.x", "me.tga", "work/articles/me.tga", false),
        ("work/inbox/pack/a.x", "me.tga", "work/inbox/me.tga", true),
        ("work/inbox/pack/a.x", "me.tga", "work/inbox/pack/deep/me.tga", true),
        ("game/models/cars/a.x", "me.tga", "game/textures/old/me.tga", true),
        ("game/models/cars/a.x", "C:/art/shared/me.tga", "game/shared/me.tga", true),
        ("game/models/a.x", "../.private/me.tga", "game/.private/me.tga", false),
        (".minetest/mod/models/a.x", "me.tga", ".minetest/mod/textures/me.tga", true),
    ] {
        let home = Home::new();
        let image = home.put(image, tga(&[[9; 4]]));
        let path = home.put(model, model_naming(&[name]));
        let loaded = Model::load(&path).unwrap();
        let said = codes_and_words(&loaded);
        assert_eq!(is_dressed(&loaded), is_taken, "{model} naming {name}: {said}");
        if !is_taken {
            assert!(said.contains("me.tga\", which is out of the model's reach; --texture-dir"), "{name}: {said}");
            assert!(is_dressed(&Loader::new().texture_dir(image.parent().unwrap()).load(&path).unwrap()));
        }
    }
}

#[test]
fn a_collection_lends_any_of_its_images_but_does_not_widen_a_tree() {
    for (collection, is_taken) in [("game", true), ("game/cars", false), ("Downloads", false)] {
        let (home, top) = (Home::new(), collection.split('/').next().unwrap());
        home.put(&format!("{top}/shared/me.tga"), tga(&[[9; 4]]));
        let model = home.put(&format!("{top}/cars/a.x"), model_naming(&["me.tga"]));
        let loader = Loader::new().collection(home.0.path().join(collection));
        assert_eq!(is_dressed(&loader.load(model).unwrap()), is_taken, "{collection}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_leads_nowhere_that_a_name_could_not() {
    for (link, target, name, is_taken) in [
        ("t.tga", "../../Pictures/me.tga", "t.tga", false),
        ("tex", "../../Pictures", "tex/me.tga", false),
        ("t.tga", ".git/me.tga", "t.tga", false),
        ("t.tga", "real/me.tga", "t.tga", true),
    ] {
        let home = Home::new();
        for image in ["Pictures/me.tga", "Downloads/pack/.git/me.tga", "Downloads/pack/real/me.tga"] {
            home.put(image, tga(&[[u8::from(image.contains("real")), 0, 0, 255]]));
        }
        let model = home.put("Downloads/pack/a.x", model_naming(&[name]));
        std::os::unix::fs::symlink(target, model.with_file_name(link)).unwrap();
        let loaded = Model::load(&model).unwrap();
        let reds: Vec<u8> =
            loaded.textures().iter().filter_map(|texture| Some(texture.image()?.pixels()[0][0])).collect();
        assert!(!reds.contains(&0) && (!is_taken || reds == [1]), "{target}");
    }
}

#[test]
fn a_buffer_has_the_same_reach() {
    let gltf = |uri: &Path| {
        let buffers = [serde_json::json!({"uri": uri.to_str().unwrap().replace('\\', "/"), "byteLength": 4})];
        serde_json::json!({"asset": {"version": "2.0"}, "buffers": buffers}).to_string()
    };
    let home = Home::new();
    let token = home.put(".private/token", "secret");
    for file in ["Documents/token", "Downloads/pack/.env", "Downloads/pack/data/a.bin"] {
        home.put(file, "secret");
    }
    let load = |uri: &Path| Model::load(home.put("Downloads/pack/a.gltf", gltf(uri)));
    for uri in ["../../.private/token", token.to_str().unwrap(), "../../Documents/token", ".env"] {
        assert!(load(uri.as_ref()).unwrap_err().message().contains("reach"), "{uri}");
    }
    load("data/a.bin".as_ref()).unwrap();
}

#[test]
fn a_material_library_has_the_same_reach() {
    let home = Home::new();
    for (library, name, red) in [("Documents/m.mtl", "../../Documents/m.mtl", 1.0), ("Downloads/p/m.mtl", "m.mtl", 0.0)]
    {
        home.put(library, "newmtl a\nKd 0 1 0\n");
        let text = format!("mtllib {name}\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        let model = Model::load(home.put("Downloads/p/a.obj", text)).unwrap();
        assert_eq!(crate::common::paints(&model)[0][0].round(), red, "{name}");
    }
}

#[test]
fn separate_trees_in_memory_do_not_see_one_another() {
    for (files, is_taken) in [(MemoryFiles::new(), true), (MemoryFiles::of_separate_trees(), false)] {
        files.insert("first/t.tga", tga(&[[9; 4]]));
        files.insert("second/a.x", model_naming(&["../first/t.tga"]));
        assert_eq!(is_dressed(&Loader::new().files(&files).load("second/a.x").unwrap()), is_taken);
    }
}
