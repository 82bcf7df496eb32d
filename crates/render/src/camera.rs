use asset::Pose;
use draw::{Rect, Window};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

pub(crate) const NEAR: f32 = 0.2;
/// A sky must lie within this of its origin, and beyond all scenery.
pub(crate) const FAR: f32 = 1000.0;

/// Looks along its pose's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub pose: Pose,
    /// Radians from bottom to top.
    pub field_of_view: f32,
}

impl Camera {
    pub(crate) const FIELD_OF_VIEW: f32 = 1.0;

    /// Yaw 0 looks along -Z and more turns left; positive pitch looks up.
    pub fn new(position: Vec3, yaw: f32, pitch: f32) -> Self {
        let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        Self { pose: Pose { position, rotation }, field_of_view: Self::FIELD_OF_VIEW }
    }

    /// The same picture, with only this share of its height.
    pub fn cropped(self, share: f32) -> Self {
        Self { field_of_view: 2.0 * libm::atanf(self.half_height() * share), ..self }
    }

    /// The radians from side to side of `area`, at the usual field of view.
    pub fn usual_span(area: Rect) -> f32 {
        2.0 * libm::atanf(Self::new(Vec3::ZERO, 0.0, 0.0).slopes(area).x)
    }

    /// With the field of view at which a screen of this aspect spans `angle` from side to side.
    pub fn spanning(self, angle: f32, aspect: f32) -> Self {
        Self { field_of_view: 2.0 * libm::atanf(libm::tanf(angle / 2.0) / aspect), ..self }
    }

    /// The camera whose picture goes on where this one's ends: on the left if `hand` is 1, and on
    /// the right if it is -1. The two screens have these `aspects`, and `bezel` of the first's width
    /// is hidden between them.
    pub fn beside(self, hand: f32, aspects: [f32; 2], bezel: f32) -> Self {
        // Seen from above, both screens end in one corner, each square to its own camera. They are
        // equally high, so the second stands where its half width reaches that corner.
        let half_height = self.half_height();
        let [own, other] = aspects.map(|aspect| half_height * (aspect + aspects[0] * bezel));
        let corner_squared = 1.0 + own * own;
        // One that is too wide for that keeps its edge, but not its scale.
        let distance = libm::sqrtf((corner_squared - other * other).max(corner_squared / 8.0));
        let turn = libm::atanf(own) + libm::atanf(other / distance);
        Self {
            pose: Pose {
                rotation: self.pose.rotation * Quat::from_rotation_y(hand * turn),
                ..self.pose
            },
            field_of_view: 2.0 * libm::atanf(half_height / distance),
        }
    }

    /// Where on the canvas a view in `area` shows a point of the world, if it does.
    pub fn project(&self, area: Rect, point: Vec3) -> Option<Vec2> {
        let eye = self.world_to_eye().transform_point3(point);
        let across = vec2(eye.x, -eye.y) / (self.slopes(area) * -eye.z);
        let inside = -eye.z >= NEAR && across.abs().cmple(Vec2::ONE).all();
        inside.then(|| area.min + (across + 1.0) / 2.0 * (area.max - area.min))
    }

    /// The unit direction that a view in `area` shows at a point of the canvas.
    pub fn direction_at(&self, area: Rect, point: Vec2) -> Vec3 {
        let across = ((point - area.min) / (area.max - area.min) * 2.0 - 1.0) * self.slopes(area);
        self.pose.rotation * Vec3::new(across.x, -across.y, -1.0).normalize()
    }

    pub(crate) fn world_to_eye(&self) -> Affine3A {
        let rotation = self.pose.rotation.conjugate();
        Affine3A::from_rotation_translation(rotation, rotation * -self.pose.position)
    }

    /// From a model's space to the eye's. Subtracting first keeps it exact far from the origin.
    pub(crate) fn place(&self, pose: Pose) -> Affine3A {
        let back = self.pose.rotation.conjugate();
        let offset = back * (pose.position - self.pose.position);
        Affine3A::from_rotation_translation(back * pose.rotation, offset)
    }

    pub(crate) fn window(&self, area: Rect) -> Window {
        let max = self.slopes(area);
        Window { min: -max, max }
    }

    /// Half the picture's width and height, one metre ahead.
    fn slopes(&self, area: Rect) -> Vec2 {
        let size = area.max - area.min;
        vec2(size.x / size.y, 1.0) * self.half_height()
    }

    fn half_height(&self) -> f32 {
        libm::tanf(self.field_of_view / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screens_of_any_two_shapes_meet_along_their_whole_edge() {
        let area = |aspect: f32| Rect { min: Vec2::ZERO, max: vec2(aspect, 1.0) };
        let shapes = [0.75, 4.0 / 3.0, 16.0 / 9.0];
        for aspects in shapes.into_iter().flat_map(|own| shapes.map(|other| [own, other])) {
            for (hand, bezel) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 0.1), (-1.0, -0.05)] {
                let centre = Camera::new(Vec3::ONE, 0.7, -0.4);
                let side = centre.beside(hand, aspects, bezel);
                // The middle of the bezel, past the right edge of one picture or the left of the other.
                let seam =
                    |aspect: f32, way: f32| (aspect + way * (aspect + bezel * aspects[0])) / 2.0;
                for y in [0.0, 0.3, 1.0] {
                    let [a, b] = [(centre, aspects[0], -hand), (side, aspects[1], hand)].map(
                        |(it, aspect, way)| {
                            it.direction_at(area(aspect), vec2(seam(aspect, way), y))
                        },
                    );
                    assert!(a.distance(b) < 1e-4, "{aspects:?}, {hand}, {bezel}: {a} and {b}");
                }
            }
        }
    }
}
