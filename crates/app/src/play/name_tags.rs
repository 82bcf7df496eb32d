//! Names over players. Where two would overlap, the further one rises, or at last gives way.

use client::Replica;
use draw::Rect;
use glam::{Vec2, Vec3, vec2};
use render::Camera;
use sim::{Form, PlayerId};
use ui::Painter;

/// Metres past which a player has none.
const RANGE: f32 = 90.0;
const MOST_TAGS: usize = 64;
/// How many others one may rise over.
const MOST_RISES: usize = 2;

/// Whether a name tag here would reach into a neighbour's view.
fn spills(screen: Rect, area: Rect, tip: Vec2) -> bool {
    const REACH: Vec2 = vec2(50.0, 38.0);
    let (min, max) = ((tip - REACH).max(screen.min), (tip.x + REACH.x).min(screen.max.x));
    min.cmplt(area.min).any() || max > area.max.x
}

/// Raises a tag until it is clear of those `placed`.
fn raised(mut tag: Rect, placed: &[Rect]) -> Option<Rect> {
    for _ in 0..=MOST_RISES {
        match placed.iter().find(|it| (it.min.cmplt(tag.max) & tag.min.cmplt(it.max)).all()) {
            Some(other) => {
                (tag.min.y, tag.max.y) = (other.min.y - (tag.max.y - tag.min.y), other.min.y);
            }
            None => return Some(tag),
        }
    }
    None
}

/// Over everyone but the viewer.
pub(super) fn draw(
    painter: &mut Painter,
    (camera, area): (Camera, Rect),
    world: &Replica,
    viewer: Option<PlayerId>,
) {
    let others = world.scene().players().iter().filter(|player| Some(player.id) != viewer);
    let seen = others.filter_map(|player| {
        let is_aboard = matches!(player.form, Form::Car | Form::Seated);
        let point =
            world.pose(player.body)?.position + Vec3::Y * if is_aboard { 1.3 } else { 0.95 };
        let distance = point.distance(camera.pose.position);
        Some((distance, camera.project(area, point).filter(|_| distance < RANGE)?, player))
    });
    let mut seen: heapless::Vec<_, MOST_TAGS> = seen.take(MOST_TAGS).collect();
    seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.2.id.cmp(&b.2.id)));
    let mut placed = heapless::Vec::<Rect, MOST_TAGS>::new();
    for (_, tip, player) in seen {
        if let Some(tag) = raised(painter.name_tag_area(tip, &player.name), &placed)
            && !spills(painter.screen(), area, tip.with_y(tag.max.y))
        {
            placed.extend([tag]);
            painter.name_tag(tag, &player.name, player.color);
        }
    }
}
