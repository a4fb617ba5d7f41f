//! Finds vertices by their place.

use glam::Vec3;

/// A k-d tree without nodes: the middle point of a run parts the others along its axis.
pub(super) struct Nearest {
    points: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Point {
    position: Vec3,
    vertex: u32,
    axis: usize,
}

impl Nearest {
    pub fn new(vertices: impl Iterator<Item = (u32, Vec3)>) -> Self {
        let mut points: Vec<Point> = vertices.map(|(vertex, position)| Point { position, vertex, axis: 0 }).collect();
        arrange(&mut points);
        Self { points }
    }

    pub fn to(&self, place: Vec3) -> Option<u32> {
        let mut best = self.points.first()?.vertex;
        let mut reach = f32::INFINITY;
        visit(&self.points, place, &mut reach, &mut |vertex, distance| {
            best = vertex;
            distance
        });
        Some(best)
    }

    /// Up to `most` of the vertices that are nearer than `radius`, in order.
    pub fn within(&self, place: Vec3, radius: f32, most: usize) -> Vec<u32> {
        let mut found = Vec::new();
        let mut reach = radius;
        visit(&self.points, place, &mut reach, &mut |vertex, _| {
            found.push(vertex);
            if found.len() < most { radius } else { 0.0 }
        });
        found.sort_unstable();
        found
    }
}

fn arrange(points: &mut [Point]) {
    if points.len() < 2 {
        return;
    }
    let least = points.iter().fold(Vec3::MAX, |least, point| least.min(point.position));
    let most = points.iter().fold(Vec3::MIN, |most, point| most.max(point.position));
    let axis = (most - least).max_position();
    let along_axis = |a: &Point, b: &Point| a.position[axis].total_cmp(&b.position[axis]);
    let (before, middle, after) = points.select_nth_unstable_by(points.len() / 2, along_axis);
    middle.axis = axis;
    arrange(before);
    arrange(after);
}

/// `found` is given each vertex within reach, with its distance, and returns the reach from then on.
fn visit(points: &[Point], place: Vec3, reach: &mut f32, found: &mut impl FnMut(u32, f32) -> f32) {
    let (before, rest) = points.split_at(points.len() / 2);
    let Some((middle, after)) = rest.split_first() else { return };
    let distance = middle.position.distance(place);
    if distance < *reach {
        *reach = found(middle.vertex, distance);
    }
    let across = place[middle.axis] - middle.position[middle.axis];
    let (near, far) = if across < 0.0 { (before, after) } else { (after, before) };
    visit(near, place, reach, found);
    if across.abs() < *reach {
        visit(far, place, reach, found);
    }
}
