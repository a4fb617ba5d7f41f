//! What games' definitions say about their models, and the images that are offered for a missing texture.

use std::path::Path;

use xplay::export::{Exporter, Format};
use xplay::{Asset, Edit, Encoding, Loader, MemoryFiles, Model, Urgency};

use crate::textures::{codes_and_words, model_naming, tga, write};

const GUARD: &str = "Files/entitybank/town/guard.X";
const WALK: &str = " Frame Body {} AnimTicksPerSecond { 25; }
AnimationSet All { Animation { { Body } AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;0,10,0;;; } } }";

/// Red, and animated.
fn tinted(texture: &str) -> Vec<u8> {
    (String::from_utf8(model_naming(&[texture])).unwrap().replace("1;1;1;1;;", "0.5;0.2;0.2;1;;") + WALK).into_bytes()
}

/// The images all differ.
fn tree(texts: &[(&str, &[u8])], images: &[&str]) -> (MemoryFiles, Loader) {
    let files = MemoryFiles::new();
    for (path, bytes) in texts {
        files.insert(path, bytes.to_vec());
    }
    for (number, image) in (0..).zip(images) {
        files.insert(image, tga(&[[number, 0, 0, 255]]));
    }
    let loader = Loader::new().files(&files);
    (files, loader)
}

fn plain(path: &Path) -> String {
    path.to_str().unwrap().replace('\\', "/")
}

/// The image of the first mesh.
fn worn(model: &Model) -> Option<String> {
    let material = &model.materials()[model.meshes()[0].subsets()[0].material().index()];
    model.textures()[material.texture()?.index()].path().map(plain)
}

fn as_x(asset: &Asset) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.x");
    Exporter::new(Format::X(Encoding::Text)).save(asset, &path).unwrap();
    std::fs::read_to_string(path).unwrap()
}

fn town() -> (MemoryFiles, Loader) {
    tree(
        &[
            (GUARD, &tinted("old_skin.tga")),
            (
                "Files/entitybank/town/Guard (A).fpe",
                b";x\r\nMODEL\t= guard.x\r\ntextured = guard_1.tga ;day\r\nanim0 = 0,19\r\n",
            ),
            (
                "Files/entitybank/town/Guard (B).fpe",
                b"model=GUARD.X\rtextured=guard_2.tga\ranim0=0,19\ranim2 = 20, 120\ranim3=130,140",
            ),
            ("Files/entitybank/town/Other.fpe", b";model = guard.x\nmodel = other.x\ntextured = other.tga"),
        ],
        &["Files/entitybank/town/Guard_1.dds", "Files/entitybank/town/guard_2.dds", "Files/entitybank/town/other.tga"],
    )
}

#[test]
fn an_entity_gives_its_model_skins_moves_and_no_tint() {
    let (_, loader) = town();
    let model = loader.load(GUARD).unwrap();
    assert_eq!(worn(&model).unwrap(), "Files/entitybank/town/Guard_1.dds");
    assert_eq!((model.materials()[0].diffuse(), codes_and_words(&model)), ([1.0; 4], String::new()));
    let definition = model.definition().unwrap();
    assert_eq!(Vec::from_iter(definition.skins.iter().map(|skin| &*skin.name)), ["Guard_1.dds", "guard_2.dds"]);
    assert_eq!(Vec::from_iter(definition.moves.iter().map(ToString::to_string)), ["anim0=0..19", "anim2=20..100"]);

    let bare = loader.definitions(false).load(GUARD).unwrap();
    assert_eq!((worn(&bare), bare.materials()[0].diffuse()[0]), (None, 0.5));
    assert_eq!(Urgency::worst(bare.warnings()), Some(Urgency::MissingTexture));
}

#[test]
fn another_skin_is_chosen_by_name_or_number_at_any_time() {
    let (_, loader) = town();
    for name in ["guard_2.dds", "GUARD_2", "guard_2.tga", "1"] {
        let edit = Edit::Skin(name.into());
        let mut later = loader.load_asset(GUARD).unwrap();
        later.apply(&edit).unwrap();
        for model in [loader.clone().edit(edit).load(GUARD).unwrap(), later.into_model()] {
            assert_eq!(worn(&model).unwrap(), "Files/entitybank/town/guard_2.dds");
            assert_eq!((model.definition().unwrap().worn, codes_and_words(&model)), (Some(1), String::new()));
            assert_eq!(model.materials()[0].diffuse(), [1.0; 4]);
        }
    }
    let error = loader.edit(Edit::Skin("night".into())).load(GUARD).unwrap_err();
    assert!(error.message().contains(r#"the skins are "Guard_1.dds", "guard_2.dds""#), "{error}");
}

#[test]
fn the_skin_that_the_model_names_is_worn_and_listed_once() {
    let (files, loader) = town();
    files.insert(GUARD, tinted(r"C:\art\guard_2.tga"));
    let model = loader.load(GUARD).unwrap();
    assert_eq!((worn(&model).unwrap().as_str(), model.textures().len()), ("Files/entitybank/town/guard_2.dds", 1));
}

#[test]
fn the_users_choice_wins_over_the_games() {
    let (_, loader) = town();
    let image = "Files/entitybank/town/other.tga";
    let relink = |old: &str| Edit::Relink(vec![(old.into(), image.into())]);
    for edit in [Edit::Texture(image.into()), relink("old_skin.tga"), relink("guard_1.tga")] {
        let mut later = loader.load_asset(GUARD).unwrap();
        later.apply(&edit).unwrap();
        for model in [loader.clone().edit(edit.clone()).load(GUARD).unwrap(), later.into_model()] {
            assert_eq!((worn(&model).unwrap().as_str(), model.definition().unwrap().worn), (image, None), "{edit:?}");
            assert_eq!(codes_and_words(&model), "", "{edit:?}");
        }
    }
}

#[test]
fn a_x_output_is_the_same_with_and_without_definitions() {
    let (files, loader) = town();
    let without_materials =
        b"xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; MeshTextureCoords { 3; 0;0;, 0;1;, 1;0;; } }";
    for model in [tinted("old_skin.tga"), tinted("guard_1.tga"), tinted(""), without_materials.to_vec()] {
        files.insert(GUARD, model);
        let dressed = loader.load_asset(GUARD).unwrap();
        assert_eq!(worn(&dressed.to_model()).unwrap(), "Files/entitybank/town/Guard_1.dds");
        assert_eq!(as_x(&dressed), as_x(&loader.clone().definitions(false).load_asset(GUARD).unwrap()));
    }
}

#[test]
fn an_entitys_names_with_folders_start_above_entitybank() {
    let (_, loader) = tree(
        &[
            ("Files/MeshBank/ww2/door.x", &tinted("")),
            ("Files/gamecore/guns/ammo.x", &tinted("")),
            ("Files/gamecore/guns/door.x", &tinted("")),
            ("Files/entitybank/a/door.fpe", b"model = meshbank\\WW2\\door.x\ntextured = texturebank\\ww2\\wood.tga"),
            (
                "Files/entitybank/a/ammo.fpe",
                b"model = gamecore/guns/ammo.x\ntexturepath = gamecore\\uzi\\\ntextured = box.tga",
            ),
            ("loose/crate.x", &tinted("")),
            ("loose/crate.fpe", b"model = crate.x\ntextured = crate_D2.tga"),
        ],
        &[
            "Files/texturebank/scifi/wood.tga",
            "Files/texturebank/ww2/wood.dds",
            "Files/gamecore/uzi/box.dds",
            "loose/crate_d2.dds",
        ],
    );
    for (model, image) in [
        ("Files/MeshBank/ww2/door.x", Some("Files/texturebank/ww2/wood.dds")),
        ("Files/gamecore/guns/ammo.x", Some("Files/gamecore/uzi/box.dds")),
        ("Files/gamecore/guns/door.x", None),
        ("loose/crate.x", Some("loose/crate_d2.dds")),
    ] {
        assert_eq!(worn(&loader.load(model).unwrap()).as_deref(), image, "{model}");
    }
}

#[test]
fn without_the_games_image_a_model_keeps_its_own_or_lacks_that_one() {
    let entity: (&str, &[u8]) = ("Files/entitybank/town/a.fpe", b"model = guard.x\ntextured = gone.tga");
    let own = "Files/entitybank/town/own.tga";
    let (files, loader) = tree(&[entity, (GUARD, &tinted("own.tga"))], &[own]);
    let model = loader.load(GUARD).unwrap();
    assert!(worn(&model).unwrap() == own && codes_and_words(&model).ends_with("[bad-definition]"));

    files.insert(GUARD, tinted("lost.tga"));
    let model = loader.load(GUARD).unwrap();
    assert!(model.warnings().len() == 1 && model.warnings()[0].message().starts_with("texture \"gone.tga\""));
}

const SCRIPT: &str = "module Base {
    /* model Old { mesh = WorldItems/Tin, texture = WorldItems/Old, } */
    item Beans { mesh = WorldItems/Tin, texture = WorldItems/Old, }
    model Beans
    {
        attachment world { offset = 0 0 0, texture = WorldItems/Old, }
        Mesh = worlditems/tin|Lid,
        texture = WorldItems/Label.v2
    }
    model Axe { mesh = weapons/Axe, }
    model Saw { mesh = weapons/Saw, }
}";

#[test]
fn zomboids_garments_and_scripts_name_the_textures() {
    let coat = "\u{feff}\n<?xml version=\"1.0\"?><clothingItem><m_MaleModel>skinned\\bob_coat</m_MaleModel>
        <m_FemaleModel> media\\models_X\\Skinned\\Kate_Coat.X </m_FemaleModel><textureChoices>Gone</textureChoices>
        <textureChoices>Clothes\\Red &amp; Blue</textureChoices><textureChoices>clothes\\grey</textureChoices></clothingItem>";
    let utf16: Vec<u8> = coat.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let images = ["clothes/red & blue", "clothes/grey", "WorldItems/Old", "WorldItems/Label.v2", "weapons/axe"];
    let images = images.map(|name| format!("mod/media/textures/{name}.png"));
    for xml in [coat.as_bytes(), &utf16] {
        let (files, loader) = tree(
            &[
                ("mod/media/clothing/clothingItems/Coat.xml", xml),
                ("mod/media/scripts/deep/models.txt", SCRIPT.as_bytes()),
            ],
            &images.each_ref().map(String::as_str),
        );
        for (model, image, skins) in [
            ("Skinned/Bob_Coat.X", Some(0), 2),
            ("Skinned/Kate_Coat.x", Some(0), 2),
            ("WorldItems/Tin.x", Some(3), 1),
            ("weapons/Axe.x", Some(4), 1),
            ("weapons/Saw.x", None, 0),
        ] {
            let path = format!("mod/media/models_X/{model}");
            files.insert(&path, tinted(""));
            let model = loader.load(&path).unwrap();
            assert_eq!(worn(&model), image.map(|number: usize| images[number].clone()), "{path}");
            assert_eq!((model.definition().unwrap().skins.len(), codes_and_words(&model)), (skins, String::new()));
        }
    }
}

#[test]
fn a_faulty_definition_is_told_to_the_models_that_it_mentions() {
    let deep = "<a>coat ".repeat(100_000);
    for xml in ["<clothingItem><m_MaleModel>Coat</m_MaleModel>", &deep] {
        let (_, loader) = tree(
            &[
                ("media/clothing/clothingItems/Bad.xml", xml.as_bytes()),
                ("media/models_X/coat.x", &tinted("")),
                ("media/models_X/oat.x", &tinted("")),
            ],
            &[],
        );
        let said = codes_and_words(&loader.load("media/models_X/coat.x").unwrap());
        assert!(said.contains("Bad.xml") && said.ends_with("[bad-definition]"), "{said}");
        assert_eq!(codes_and_words(&loader.load("media/models_X/oat.x").unwrap()), "");
    }
}

#[test]
fn definitions_keep_to_the_models_reach() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    let image = tga(&[[9; 4]]);
    write(&at("Downloads/pack/meshbank/a.x"), &tinted(""));
    write(&at("Downloads/pack/meshbank/a.tga"), &image);
    write(&at("Downloads/entitybank/a.fpe"), b"model = pack/meshbank/a.x\ntextured = pack/meshbank/a.tga");
    assert!(Model::load(at("Downloads/pack/meshbank/a.x")).unwrap().definition().is_none());

    write(&at("Downloads/private.tga"), &image);
    write(&at("Downloads/pack/.hidden/secret.tga"), &image);
    for name in ["../private.tga", ".hidden/secret.tga", at("Downloads/private.tga").to_str().unwrap()] {
        write(&at("Downloads/pack/entitybank/a.fpe"), format!("model = meshbank/a.x\ntextured = {name}").as_bytes());
        let model = Model::load(at("Downloads/pack/meshbank/a.x")).unwrap();
        assert_eq!((worn(&model), model.definition().unwrap().skins.len()), (None, 0), "{name}");
    }
}

#[test]
fn the_obvious_image_is_offered_first() {
    let model = "game/meshbank/scifi/scenery/walls/a/model.x";
    let images = [
        "game/meshbank/scifi/scenery/walls/a/thug_1_D.dds",
        "game/meshbank/scifi/scenery/walls/a/thug_1_D2.dds",
        "game/meshbank/scifi/scenery/walls/a/thug_2_D2.dds",
        "game/texturebank/common/wall_a_D2.dds",
        "game/texturebank/scifi/walls/wall_a_D2.dds",
        "game/texturebank/ww2/walls/wall_a_D2.dds",
        "game/texturebank/ww2/furniture_k.dds",
        "game/texturebank/ww2/木の壁面.dds",
    ];
    for (name, image) in [
        ("nazi_thug_1_D2.tga", Some(1)),
        ("wall_a _D2.tga", Some(4)),
        ("texturebankww2wallswall_a_D2.tga", Some(5)),
        ("furnture_k.tga", Some(6)),
        ("furnitrue_k.tga", Some(6)),
        ("木の壁面2.bmp", Some(7)),
        ("sky.tga", None),
        ("_", None),
    ] {
        let (_, loader) = tree(&[(model, &model_naming(&[name]))], &images);
        let offered = loader.near_matches(&loader.load(model).unwrap(), name);
        assert_eq!(
            offered.first().map(|path| plain(path)).as_deref(),
            image.map(|number: usize| images[number]),
            "{name}"
        );
    }
}
