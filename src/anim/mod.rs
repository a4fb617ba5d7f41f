//! Sampling, blending, posing, skinning and picking.

mod batched;
mod clock;
mod flipbook;
mod mixer;
mod motion;
mod pick;
mod player;
mod pose;
mod prop;
mod skinning;

pub use clock::Repeat;
pub use flipbook::{Cell, Flipbook};
pub use motion::Motion;
pub use pick::{Hit, Ray};
pub use player::{LayerId, Player};
pub use pose::Pose;
