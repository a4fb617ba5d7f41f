//! The browser pane in the real window.

use crate::common::*;
use crate::desktop::{Desktop, wait_for};
use crate::window::{BLUE, RED, square};
use crate::zip::{Member, zip};

fn open(folder: &Folder, path: &str) -> Desktop {
    Desktop::open(folder, &format!("{path} --size 900x600 --samples 1 --speed 0"))
}

#[track_caller]
fn wait_for_cards(desktop: &Desktop, count: usize, first: &str) {
    wait_for(&format!("{count} cards from {first}"), || {
        (desktop.shows(first) && desktop.controls().iter().any(|control| control.0 == count.to_string())).then_some(())
    });
}

#[test]
fn each_filter_keeps_its_own_models_and_a_search_starts_at_the_top() {
    let folder = Folder::with(&[]);
    let still = square(BLUE).split("AnimationSet").next().unwrap().to_owned();
    for number in 0..700 {
        folder.write(&format!("game/props/m{number}.x"), &still);
    }
    folder.write("game/z/moving.x", square(RED));
    folder.write("game/z/cut.x", &still[..60]);
    folder.write("game/z/bare.x", still.replace("0;0;1;; }", "0;0;1;; TextureFilename { \"lost.bmp\"; } }"));
    let desktop = open(&folder, "game");
    for (filter, model) in [("Animated", "moving.x"), ("Broken", "cut.x"), ("Missing textures", "bare.x")] {
        desktop.press(filter);
        wait_for_cards(&desktop, 1, model);
    }
    desktop.press("bare.x");
    desktop.wait_for_title("bare.x - xplay");
    desktop.press("All");
    desktop.send("key Left");
    desktop.wait_for_words("m698.x");
    desktop.send("key ctrl+f type game/props");
    wait_for_cards(&desktop, 700, "m1.x");
}

#[test]
fn a_zip_opens_on_its_model_and_a_file_of_animations_in_it_is_added_from_its_card() {
    let folder = Folder::with(&[]);
    let keys = "AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;0,1,0;;; }";
    let jump = format!("xof 0303txt 0032 AnimationSet Jump {{ Animation {{ {{ A }} {keys} }} }}");
    let model = square(RED);
    folder.write("pack.zip", zip(&[Member::new("anims/jump.x", jump), Member::new("models/hero.x", model)]));
    let desktop = open(&folder, "pack.zip");
    desktop.wait_for_title("hero.x: Slide - xplay");
    desktop.press("Add the animations of jump.x");
    desktop.wait_for_title("*hero.x: Jump - xplay");
}
