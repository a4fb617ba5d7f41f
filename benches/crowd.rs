//! The time to pose and skin one model on one core, to set beside another engine's figure for the same file.
//!
//!     cargo bench --bench crowd -- FILE

use std::hint::black_box;
use std::time::Instant;

use xplay::{InstanceId, Model, Player};

const POSES: u32 = 3000;

fn main() -> xplay::Result<()> {
    let file = std::env::args().skip(1).find(|arg| std::path::Path::new(arg).is_file());
    let model = Model::load(file.as_deref().unwrap_or("data/knight.x"))?;
    let mut player = Player::new(&model);
    player.play(model.clip_at(0)?);
    let (mut positions, mut normals) = (Vec::new(), Vec::new());
    for (what, instances) in [("pose", 0), ("pose and skin", model.instances().len())] {
        let start = Instant::now();
        for step in 0..POSES {
            player.seek_tick(model.clips()[0].ticks() * (f64::from(step) + 0.5) / f64::from(POSES));
            let pose = black_box(player.pose());
            for instance in (0..instances).map(InstanceId::new) {
                pose.skin(instance, &mut positions, &mut normals);
                black_box((&positions, &normals));
            }
        }
        println!("{what}: {:.2} us", start.elapsed().as_secs_f64() * 1e6 / f64::from(POSES));
    }
    Ok(())
}
