//! A grid of light probes: the light that reaches a moving thing from the sky and from surfaces.
//!
//! What comes straight from a lamp is not in it, since the hardware's lights add that.

use alloc::vec::Vec;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::stored_grids::{read_probes, write_probes};
use crate::{Color, limits::EXTENT};

/// The default has no probes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probes {
    /// Where the grid's planes cross X, Y and Z, each ascending.
    pub planes: [Vec<f32>; 3],
    /// X runs fastest, then Y.
    #[serde(serialize_with = "write_probes", deserialize_with = "read_probes")]
    pub probes: Vec<Probe>,
    /// What an open sky gives.
    pub sky: [u8; 3],
    /// The ways in which every probe looks, spread evenly, as unit vectors times 127.
    pub directions: Vec<[i8; 3]>,
    /// For each probe, the patch seen in each direction, or [`Self::SKY`], or [`Self::NOTHING`].
    pub seen: Vec<u16>,
    pub patches: Vec<Patch>,
}

/// Nine spherical-harmonic coefficients of irradiance in each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probe {
    /// The first: the light level averaged over all normals.
    pub mean: [u8; 3],
    /// How much of the brightest sun is in sight.
    pub sun: u8,
    /// The other eight, in 63rds of the first. None can pass twice the first.
    pub shape: [[i8; 3]; 8],
}

/// A piece of scenery that probes see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub position: Vec3,
    /// A unit vector times 127.
    pub normal: [i8; 3],
    pub albedo: [u8; 3],
    /// The light that it sends with no lamp shining straight on it: sky, bounces and its glow.
    pub steady: [u8; 3],
    /// How much of the brightest sun is in sight.
    pub sun: u8,
}

const SHAPE_UNIT: f32 = 63.0;

fn level([red, green, blue]: [u8; 3]) -> Vec3 {
    Color::rgb(red, green, blue).to_vec3()
}

fn signed(bytes: [i8; 3]) -> Vec3 {
    Vec3::from(bytes.map(f32::from))
}

/// The harmonics of degrees one and two, without their constant factors.
fn harmonics(Vec3 { x, y, z }: Vec3) -> [f32; 8] {
    [x, y, z, x * y, y * z, z * x, x * x - y * y, 3.0 * z * z - 1.0]
}

impl Probe {
    /// From the light that arrives along directions spread evenly over the sphere.
    ///
    /// Lambert's law `4 max(0, n.d)`, cut off after degree two, is `1 + 2 n.d + 5/4 P2(n.d)`.
    /// Written as a sum of `harmonic(n) * harmonic(d)`, that has these weights.
    pub fn project(arriving: impl IntoIterator<Item = (Vec3, Vec3)>, sun: u8) -> Self {
        const WEIGHTS: [f32; 8] = [2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375, 0.3125];
        let (mut count, mut total, mut sums) = (0.0_f32, Vec3::ZERO, [Vec3::ZERO; 8]);
        for (direction, light) in arriving {
            (count, total) = (count + 1.0, total + light);
            for (sum, harmonic) in sums.iter_mut().zip(harmonics(direction)) {
                *sum += light * harmonic;
            }
        }
        let mean = (total / count.max(1.0) * 255.0 + 0.5).to_array().map(|value| value as u8);
        let scale = SHAPE_UNIT / total.max(Vec3::splat(1e-9));
        let shape = core::array::from_fn(|at| {
            (sums[at] * WEIGHTS[at] * scale).round().to_array().map(|value| value as i8)
        });
        Self { mean, sun, shape }
    }

    /// Its terms of degree zero, and of degree one along each axis, as light levels.
    pub fn mean_and_lean(&self) -> (Vec3, [Vec3; 3]) {
        let mean = level(self.mean);
        (mean, [0, 1, 2].map(|axis| mean * signed(self.shape[axis]) / SHAPE_UNIT))
    }

    /// The light level on a surface that faces this way.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        let terms = self.shape.iter().zip(harmonics(normal));
        let shape: Vec3 = terms.map(|(&term, harmonic)| signed(term) * harmonic).sum();
        level(self.mean) * (1.0 + shape / SHAPE_UNIT).max(Vec3::ZERO)
    }
}

impl Patch {
    pub fn facing(&self) -> Vec3 {
        signed(self.normal) / 127.0
    }

    pub fn color(&self) -> Vec3 {
        level(self.albedo)
    }
}

/// The planes before and after a coordinate, and how far it is on the way between them.
fn between(planes: &[f32], at: f32) -> (usize, usize, f32) {
    let after = planes.partition_point(|&plane| plane <= at);
    match (after.checked_sub(1), planes.get(after)) {
        (Some(before), Some(end)) => {
            (before, after, (at - planes[before]) / (end - planes[before]))
        }
        (before, _) => (before.unwrap_or(0), before.unwrap_or(0), 0.0),
    }
}

impl Probes {
    pub const SKY: u16 = u16::MAX;
    /// The back of a surface, which sends no light.
    pub const NOTHING: u16 = u16::MAX - 1;
    /// The most in one grid.
    pub const LIMIT: usize = 16_384;

    /// Blends the `value` of the eight probes around a point, by their numbers. Beyond the grid,
    /// its edge continues. `share` turns a part of the way between two into what `mix` takes.
    #[inline]
    pub fn blend<T, S: Copy>(
        &self,
        position: Vec3,
        share: impl Fn(f32) -> S,
        value: impl Fn(usize) -> T,
        mix: impl Fn(T, T, S) -> T,
    ) -> Option<T> {
        self.probes.first()?;
        let along = |axis: usize| {
            let (before, after, part) = between(&self.planes[axis], position[axis]);
            (before, after, share(part))
        };
        let (x, y, z) = (along(0), along(1), along(2));
        let row = |y: usize, z: usize| {
            let start = (z * self.planes[1].len() + y) * self.planes[0].len();
            mix(value(start + x.0), value(start + x.1), x.2)
        };
        let sheet = |z: usize| mix(row(y.0, z), row(y.1, z), y.2);
        Some(mix(sheet(z.0), sheet(z.1), z.2))
    }

    /// The number of the probe that is nearest to a point, if there are any.
    #[inline]
    pub fn nearest(&self, position: Vec3) -> Option<usize> {
        let along = |planes: &[f32], at: f32| {
            let after = planes[1..].partition_point(|&plane| plane <= at);
            after
                + usize::from(
                    planes.get(after + 1).is_some_and(|next| next - at < at - planes[after]),
                )
        };
        self.probes.first()?;
        let [x, y, z] = &self.planes;
        Some(
            (along(z, position.z) * y.len() + along(y, position.y)) * x.len()
                + along(x, position.x),
        )
    }

    /// The light level on a surface, if there are probes.
    pub fn irradiance(&self, position: Vec3, normal: Vec3) -> Option<Vec3> {
        self.blend(position, |part| part, |at| self.probes[at].irradiance(normal), Vec3::lerp)
    }

    /// Fails with words that follow "map 3 has".
    pub fn check(&self) -> Result<(), &'static str> {
        let near = |value: &f32| value.abs() <= EXTENT;
        let count = self.planes.iter().fold(1_usize, |count, on| count.saturating_mul(on.len()));
        let ascends = |on: &Vec<f32>| on.iter().all(near) && on.is_sorted_by(|a, b| a < b);
        let known =
            |&patch: &u16| usize::from(patch) < self.patches.len() || patch >= Self::NOTHING;
        if count != self.probes.len() || count > Self::LIMIT || !self.planes.iter().all(ascends) {
            Err("probes that do not fill an ordered grid, or over 16,384")
        } else if self.seen.len() != count.saturating_mul(self.directions.len())
            || !self.seen.iter().all(known)
        {
            Err("a probe that sees a patch which is not there")
        } else if !self.patches.iter().all(|patch| patch.position.to_array().iter().all(near)) {
            Err("a patch that is out of range")
        } else {
            Ok(())
        }
    }
}
