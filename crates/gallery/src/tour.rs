//! The camera paths that frames are measured along.

use render::Camera;

/// From X, Y, Z, yaw and pitch, in metres and degrees.
pub fn camera([x, y, z, yaw, pitch]: [f32; 5]) -> Camera {
    Camera::new([x, y, z].into(), yaw.to_radians(), pitch.to_radians())
}

#[derive(Clone, Copy, Debug)]
pub struct Tour(&'static [[f32; 5]]);

impl Tour {
    /// From above the spawns, through the playground, past the pond, through both buildings, and
    /// up for a view of it all.
    pub const YARD: Self = Self(&[
        [0.0, 9.0, 33.0, 0.0, -20.0],
        [-2.0, 2.6, 23.0, 0.0, -10.0],
        [6.0, 2.6, 9.0, 10.0, -10.0],
        [-6.0, 7.0, -26.0, 30.0, -15.0],
        [-24.0, 2.5, -54.0, 35.0, -25.0],
        [-18.0, 2.4, -67.5, -90.0, -8.0],
        [-6.0, 2.4, -68.0, -60.0, -8.0],
        [13.0, 2.2, -68.3, -120.0, -8.0],
        [23.0, 2.2, -64.0, 0.0, -8.0],
        [23.0, 2.2, -70.0, 20.0, -8.0],
        [23.0, 2.2, -63.0, 90.0, -8.0],
        [34.0, 22.0, -66.0, 150.0, -18.0],
    ]);
    /// From behind the spawns, among the corals, through the arch, round the temple and the wreck,
    /// and up for a view of the lagoon.
    const REEF: Self = Self(&[
        [0.0, 14.0, 36.0, 0.0, -12.0],
        [-1.0, 10.6, 24.0, 0.0, -4.0],
        [-1.0, 11.0, 11.0, 40.0, -8.0],
        [3.0, 10.5, 4.0, 0.0, 10.0],
        [3.0, 10.0, -12.0, -20.0, -12.0],
        [5.0, 7.0, -26.0, -35.0, -8.0],
        [-8.0, 11.0, -22.0, 110.0, -5.0],
        [-14.0, 15.0, 0.0, 70.0, -15.0],
        [-20.0, 20.0, 24.0, -55.0, -22.0],
    ]);
    /// From over the gate, across the square, past the graveyard, the tower and the depot, and up for
    /// a view of it all.
    const NIGHT: Self = Self(&[
        [0.0, 10.0, 29.0, 0.0, -20.0],
        [0.0, 3.0, 16.0, 0.0, -10.0],
        [-3.0, 3.0, 7.0, 30.0, -10.0],
        [-19.0, 3.0, -2.0, 0.0, -10.0],
        [-9.0, 3.0, -10.0, -130.0, -10.0],
        [0.0, 3.0, -14.0, -180.0, -10.0],
        [13.0, 3.0, -3.0, -250.0, -10.0],
        [24.0, 12.0, 24.0, -315.0, -20.0],
    ]);
    /// Round the middle of a map, looking at it.
    const CIRCLE: Self = Self(&[
        [0.0, 12.0, 26.0, 0.0, -25.0],
        [16.0, 5.0, 0.0, 90.0, -18.0],
        [0.0, 3.0, -10.0, 180.0, -12.0],
        [-22.0, 9.0, 0.0, 270.0, -22.0],
    ]);

    /// A map's own, or else a circle.
    pub fn named(name: &str) -> Self {
        match name {
            "yard" => Self::YARD,
            "reef" => Self::REEF,
            "night" => Self::NIGHT,
            _ => Self::CIRCLE,
        }
    }

    /// `share` of the way along it.
    pub fn at(self, share: f32) -> Camera {
        let along = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let stop = (along as usize).min(self.0.len() - 2);
        let (from, to) = (self.0[stop], self.0[stop + 1]);
        camera([0, 1, 2, 3, 4].map(|at| from[at] + (to[at] - from[at]) * (along - stop as f32)))
    }
}
