//! A character that idles, walks and attacks with a sword in its hand, drawn to numbered pictures.
//!
//!     cargo run --release --example knight -- FOLDER

use std::path::{Path, PathBuf};

use xplay::{Camera, Model, Picture, Player, Renderer};

const FPS: u32 = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).map_or_else(|| std::env::temp_dir().join("knight"), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let (knight, sword) = (Model::load(data.join("knight.x"))?, Model::load(data.join("sword.x"))?);

    let mut player = Player::new(&knight);
    player.attach(&sword, knight.frame("R_Hand")?);
    player.play(knight.clip("Idle")?);

    let camera = Camera::look_at([-2.2, 2.0, -3.2], [0.0, 1.15, 0.0], 0.1, 50.0);
    let mut renderer = Renderer::new()?;
    for frame in 0..5 * FPS {
        match (frame / FPS, frame % FPS) {
            (1, 0) => player.crossfade(knight.clip("Walk")?, 0.3),
            // The attack has no keys for the legs, so they walk on.
            (2, 0) => player.one_shot(knight.clip("Attack")?, 0.15),
            (4, 0) => player.crossfade(knight.clip("Idle")?, 0.3),
            _ => {}
        }
        let image = renderer.snapshot(player.pose(), &camera, Picture::new([360, 360]))?;
        image.save_png(folder.join(format!("knight_{frame:03}.png")))?;
        player.advance(1.0 / f64::from(FPS));
    }
    println!("wrote {} pictures to {}", 5 * FPS, folder.display());
    Ok(())
}
