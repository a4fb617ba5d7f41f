//! Poses a model without a GPU, and prints where its frames are.
//!
//!     cargo run --no-default-features --example pose -- data/knight.x Walk 0.25

use xplay::{FrameId, InstanceId, Model, Player};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let model =
        Model::load(args.next().unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/data/knight.x").into()))?;
    let clip = args.next().map_or_else(|| model.clip_at(0), |name| model.clip(&name))?;
    let seconds = args.next().map_or(Ok(0.25), |seconds| seconds.parse())?;

    let mut player = Player::new(&model);
    player.play(clip);
    player.advance(seconds);
    let pose = player.pose();

    for (index, frame) in model.frames().iter().enumerate() {
        let [.., x, y, z, _] = pose.world(FrameId::new(index));
        println!("{x:9.3} {y:9.3} {z:9.3}  {:?}", frame.name());
    }
    let (mut positions, mut normals) = (Vec::new(), Vec::new());
    for index in 0..model.instances().len() {
        pose.skin(InstanceId::new(index), &mut positions, &mut normals);
        println!("mesh {index}: {} vertices, the first at {:?}", positions.len(), positions[0]);
    }
    println!("bounds: {:?}", pose.bounds());
    Ok(())
}
