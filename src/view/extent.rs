//! The space that a model takes up over a whole motion.

use glam::{DVec3, Vec3, Vec3A};

use crate::anim::{Player, Pose, Repeat};
use crate::scene::{Bounds, Mesh};

/// Roughly the most points that are gathered over time, and the range of moments that they are gathered at.
const POINTS: usize = 400_000;
const MOMENTS: std::ops::RangeInclusive<usize> = 16..=2000;
/// The most triangles that are asked which way they face.
const TRIANGLES: usize = 4096;

#[derive(Clone)]
pub(crate) struct Extent {
    /// Never empty.
    pub points: Vec<Vec3>,
    pub bounds: Bounds,
    pub centre: DVec3,
    /// Above 0.
    pub radius: f64,
    /// For a sample of triangles, the front normal times the area.
    pub areas: Vec<DVec3>,
}

impl Extent {
    /// Every vertex where the motion starts, and each bone's outermost vertices at and between the keys. A model
    /// without a mesh is measured by its frames.
    pub fn of(player: &Player) -> Self {
        let mut player = player.clone();
        let span = player.span();
        let keys = player.clip().map_or(Vec::new(), |clip| player.model().clips()[clip.index()].key_ticks());
        player.set_repeat(Repeat::Once);
        player.seek_tick(span.start);

        let mut gathered = Gathered::at_first(player.pose(), !keys.is_empty());
        let cost = (gathered.add(player.pose()) + player.model().frames().len()).max(1);
        for tick in moments(&keys, span, (POINTS / cost).clamp(*MOMENTS.start(), *MOMENTS.end())) {
            player.seek_tick(tick);
            gathered.add(player.pose());
        }
        gathered.finish()
    }

    /// As [`Self::of`], for some poses of one model, of which there is at least one.
    pub fn of_poses(poses: &[Pose]) -> Self {
        let mut gathered = Gathered::at_first(&poses[0], poses.len() > 1);
        for pose in poses {
            gathered.add(pose);
        }
        gathered.finish()
    }

    /// This extent, grown to hold `other` too. `None` if it holds it already.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let slack = 0.03 * self.radius as f32;
        let (own, theirs) = (self.bounds, other.bounds);
        let holds =
            (0..3).all(|axis| own.min[axis] - slack <= theirs.min[axis] && theirs.max[axis] <= own.max[axis] + slack);
        (!holds).then(|| Self::around([&self.points[..], &other.points].concat(), self.areas.clone()))
    }

    /// Some points of this extent. A lone point gets room around it. `None` if there are none.
    pub fn part(&self, mut points: Vec<Vec3>) -> Option<Self> {
        points.retain(|point| point.is_finite());
        let first = *points.first()?;
        if points.iter().all(|point| point.distance(first) <= 1e-4 * self.radius as f32) {
            let room = 0.1 * self.radius as f32;
            points = Vec3::AXES.iter().flat_map(|&axis| [first - axis * room, first + axis * room]).collect();
        }
        Some(Self::around(points, Vec::new()))
    }

    fn around(mut points: Vec<Vec3>, areas: Vec<DVec3>) -> Self {
        let first = points.first().copied().unwrap_or_default();
        if points.iter().all(|point| *point == first) {
            let room = (first.abs().max_element() * 1e-3).max(1.0);
            points = vec![(first - room).max(Vec3::MIN), (first + room).min(Vec3::MAX)];
        }
        let (min, max) =
            points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(*point), max.max(*point)));
        let (centre, radius) = (min.as_dvec3().midpoint(max.as_dvec3()), min.as_dvec3().distance(max.as_dvec3()) / 2.0);
        Self { points, bounds: Bounds { min: min.into(), max: max.into() }, centre, radius, areas }
    }
}

/// The points of an extent so far.
struct Gathered {
    points: Vec<Vec3>,
    areas: Vec<DVec3>,
    /// For each mesh of the model and of each prop, the vertices that are followed.
    outermost: Vec<Vec<Vec<u32>>>,
}

impl Gathered {
    fn at_first(pose: &Pose, will_move: bool) -> Self {
        let mut points = Vec::new();
        pose.each_point(|point| points.push(point.into()));
        let outermost = |pose: &Pose| pose.model().meshes().iter().map(outermost_vertices).collect();
        let outermost = if will_move { pose.with_props().map(outermost).collect() } else { Vec::new() };
        Self { points, areas: areas(pose), outermost }
    }

    /// Returns how many points that was.
    fn add(&mut self, pose: &Pose) -> usize {
        let before = self.points.len();
        for (pose, vertices) in pose.with_props().zip(&self.outermost) {
            for instance in pose.model().instances() {
                let posed = |&vertex: &u32| Vec3::from(pose.position(instance, vertex as usize));
                self.points.extend(vertices[instance.mesh.index()].iter().map(posed));
            }
        }
        if pose.model().instances().is_empty() {
            self.points.extend(pose.worlds.iter().map(|world| Vec3::from(world.translation)));
        }
        self.points.len() - before
    }

    fn finish(mut self) -> Extent {
        self.points.retain(|point| point.is_finite());
        Extent::around(self.points, self.areas)
    }
}

/// At most about `most` ticks in `span`: its keys, and even steps that catch the swing between keys far apart.
fn moments(keys: &[f64], span: std::ops::Range<f64>, most: usize) -> Vec<f64> {
    if keys.is_empty() {
        return Vec::new();
    }
    let steps = (most / 2).min(64);
    let even = (1..=steps).map(|step| span.start + (span.end - span.start) * step as f64 / steps as f64);
    let keys: Vec<f64> = keys.iter().copied().filter(|key| span.contains(key)).collect();
    even.chain(keys.iter().copied().step_by(keys.len().div_ceil(most - steps).max(1))).collect()
}

/// For each bone, those of the vertices that it moves most which lie furthest along 26 directions.
fn outermost_vertices(mesh: &Mesh) -> Vec<u32> {
    let directions: [Vec3A; 13] =
        std::array::from_fn(|n| Vec3A::from([n / 9, n / 3 % 3, n % 3].map(|step| step as f32 - 1.0)));
    let bones = mesh.skin.as_ref().map_or(1, |skin| skin.offsets.len());
    let mut furthest = vec![[[(f32::NEG_INFINITY, u32::MAX); 2]; 13]; bones];
    for (vertex, &position) in mesh.positions.iter().enumerate() {
        let strongest =
            mesh.skin.as_ref().and_then(|skin| skin.of(vertex).iter().max_by(|a, b| a.weight.total_cmp(&b.weight)));
        for (ends, direction) in
            furthest[strongest.map_or(0, |influence| influence.bone as usize)].iter_mut().zip(directions)
        {
            let along = direction.dot(position.into());
            for (end, reach) in ends.iter_mut().zip([along, -along]) {
                if reach > end.0 {
                    *end = (reach, vertex as u32);
                }
            }
        }
    }
    let mut vertices: Vec<u32> = furthest.as_flattened().as_flattened().iter().map(|end| end.1).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices.pop_if(|vertex| *vertex == u32::MAX);
    vertices
}

fn areas(pose: &Pose) -> Vec<DVec3> {
    let placed = || pose.model().instances().iter().map(|instance| (instance, &pose.parts(instance).0.triangles));
    let step = (placed().map(|(_, triangles)| triangles.len()).sum::<usize>() / TRIANGLES) | 1;
    let area = |instance, triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| pose.position(instance, vertex as usize).as_dvec3());
        (b - a).cross(c - a)
    };
    placed()
        .flat_map(|(instance, triangles)| triangles.iter().step_by(step).map(move |triangle| area(instance, triangle)))
        .filter(|area| area.is_finite())
        .collect()
}
