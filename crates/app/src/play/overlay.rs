//! What is over one player's view: the cursor, the tool in hand, and what to press.

use core::fmt::Write;

use asset::Color;
use client::Replica;
use draw::Rect;
use glam::{Vec2, vec2};
use protocol::ScenePlayer;
use sim::{Form, Keeper};
use ui::{Align, Painter, Style, centred, palette};

use super::hands::Held;
use super::seat::Seat;
use super::{Scope, vigil};
use crate::bindings::{Action, Intent};
use crate::input::PadKind;

const ICON: f32 = 40.0;
const LOW_TOOL: f32 = 34.0;
const MARGIN: f32 = 6.0;
/// A view lower than this has room for only the tool's title and one row of hints.
const ROOMY: f32 = 300.0;

pub(super) type Hints = heapless::Vec<(&'static str, &'static str), 10>;

/// The part of a view that every television shows, clear of its neighbours.
pub(super) fn safe_part(painter: &Painter, area: Rect) -> Rect {
    let safe = painter.safe_area();
    Rect { min: (area.min + MARGIN).max(safe.min), max: (area.max - MARGIN).min(safe.max) }
}

/// The image `PREFIX-NAME`.
pub(super) fn draw_icon(painter: &mut Painter, [prefix, name]: [&str; 2], area: Rect) {
    let mut whole = heapless::String::<32>::new();
    if write!(whole, "{prefix}-{name}").is_ok() {
        painter.image(&whole, area, Color::WHITE);
    }
}

pub(super) fn draw(painter: &mut Painter, top: f32, seat: &Seat, me: &ScenePlayer, scope: &Scope) {
    let safe = safe_part(painter, seat.area);
    let (row, is_roomy) =
        (vec2(safe.min.x.midpoint(safe.max.x), safe.max.y - 16.0), safe.max.y - safe.min.y > ROOMY);
    // A low view has its player where the plates would be, so they hang from its top.
    let mut edge = if is_roomy { row.y - 22.0 } else { safe.min.y };
    let is_night = scope.world.scene().vigil().is_some();
    if is_night {
        let height = vigil::Layout::of(painter, seat.area).size.y;
        let corner = vec2(safe.min.x, if is_roomy { edge - height } else { edge });
        vigil::draw_own(painter, seat, corner, me, scope);
        edge += (height + MARGIN) * if is_roomy { -1.0 } else { 1.0 };
    }
    draw_hints(painter, row, safe.max.x - safe.min.x, hints(seat, me, scope));
    let is_worth_room = !is_night || seat.hands.held != Held::Grabber;
    if me.form.is_on_foot() && seat.hands.grip.is_none() && is_worth_room {
        let bottom = if is_roomy { edge } else { edge + LOW_TOOL };
        draw_tool(painter, vec2(safe.min.x, bottom), is_roomy, seat, scope.intent);
    }
    if is_roomy
        && scope.world.scene().contest().is_none()
        && !is_night
        && scope.services.notices.toasts.texts().next().is_none()
    {
        seat.tutorial.draw(
            painter,
            Rect { min: safe.min.max(vec2(0.0, top)), ..safe },
            scope.intent,
            seat.device,
        );
    }
    // Last, since a pointer can be anywhere.
    if me.form.is_on_foot() {
        draw_cursor(painter, seat, me, scope.world);
    }
}

/// As many as fit one row, from the first.
pub(super) fn draw_hints(painter: &mut Painter, at: Vec2, mut room: f32, mut hints: Hints) {
    /// What a chip and its gap take beside their words.
    const TRIM: f32 = 42.0;
    hints.retain(|(key, action)| {
        let width =
            painter.measure(Style::SMALL, key) + painter.measure(Style::SMALL, action) + TRIM;
        let fits = !key.is_empty() && width <= room;
        room -= if fits { width } else { 0.0 };
        fits
    });
    painter.hints(at, Align::Centre, &hints);
}

/// What matters most comes first.
fn hints(seat: &Seat, me: &ScenePlayer, &Scope { intent, world, .. }: &Scope) -> Hints {
    use Action::{Alternate, Build, Interact, Jump, Lower, Menu, Raise, Undo, Use};
    let (hands, mut hints) = (&seat.hands, Hints::new());
    let remote = intent.remote(seat.device);
    match (me.form, intent.pedal_labels(seat.device)) {
        (Form::Seated | Form::Car, Some([brake, drive])) if remote == Some(PadKind::Remote) => {
            hints.extend([
                (drive, "Drive"),
                (brake, "Brake"),
                (intent.movement_label(seat.device), "Steer"),
            ]);
        }
        (form, Some(_)) if form.is_on_foot() && (hands.grip.is_some() || hands.load.is_some()) => {
            hints.extend([("Twist", if hands.grip.is_some() { "Roll" } else { "Turn" })]);
        }
        _ => {}
    }
    let mut offer = |actions: &[(Action, &'static str)]| {
        hints.extend(
            actions.iter().map(|&(action, what)| (intent.label(action, seat.device), what)),
        );
    };
    match me.form {
        Form::Seated => {
            offer(&[(Interact, "Get out"), (Undo, "Flip")]);
            if seat.gear.fires {
                offer(&[(Jump, "Fire")]);
            }
            if seat.gear.lifts {
                offer(&[(Raise, "Raise"), (Lower, "Lower")]);
            }
            offer(&[(Action::View, "View"), (Menu, "Menu")]);
        }
        Form::Car => {
            offer(&[(Interact, "Get out"), (Jump, "Hop"), (Undo, "Reset"), (Menu, "Menu")])
        }
        Form::Crate => {
            offer(&[(Interact, "Walk"), (Jump, "Jump"), (Undo, "Reset"), (Menu, "Menu")])
        }
        _ if hands.grip.is_some() => offer(&[
            (Alternate, "Freeze"),
            (Interact, "Turn"),
            (Undo, "Throw"),
            (Raise, "Push"),
            (Lower, "Pull"),
        ]),
        _ => {
            if seat.free_seat.is_some() {
                offer(&[(Interact, "Sit")]);
            }
            match hands.held {
                Held::Grabber if seat.target.is_some_and(|it| it.is_frozen()) => {
                    offer(&[(Use, "Grab"), (Alternate, "Unfreeze")])
                }
                Held::Grabber if world.scene().vigil().is_some() => {
                    let is_on_a_thing = seat.target.is_some_and(|it| it.slot().is_some());
                    offer(&[
                        (Use, if is_on_a_thing { "Grab" } else { "Torch" }),
                        (Alternate, "Flare"),
                    ])
                }
                Held::Grabber => offer(&[(Use, "Grab")]),
                Held::Load if remote.is_some() => offer(&[(Use, "Place")]),
                Held::Load => offer(&[(Use, "Place"), (Raise, "Turn")]),
                Held::Copier => offer(&[(Use, "Copy")]),
                Held::Tool(_) if hands.first.is_some() => {
                    offer(&[(Use, "Join"), (Alternate, "Cancel")])
                }
                held if held.tool().is_some_and(|it| it.dials.is_empty()) => offer(&[(Use, "Use")]),
                Held::Tool(_) => offer(&[(Use, "Use"), (Alternate, "Adjust")]),
            }
            offer(&[(Build, "Build"), (Undo, "Undo"), (Jump, "Jump"), (Menu, "Menu")]);
        }
    }
    hints
}

/// With whose the thing under it is, if it is not the player's.
fn draw_cursor(painter: &mut Painter, seat: &Seat, me: &ScenePlayer, world: &Replica) {
    let (at, target) = (seat.cursor().round(), seat.target.filter(|_| seat.hands.grip.is_none()));
    let is_on_a_thing = target.is_some_and(|target| target.slot().is_some());
    let radius =
        if seat.pointer.is_some() { 7.0 } else { 3.0 } + f32::from(u8::from(is_on_a_thing));
    painter.disc(at, radius + 2.0, palette::INK.with_alpha(170));
    painter.disc(at, radius, if is_on_a_thing { palette::YELLOW } else { palette::PAPER });
    let Some(target) = target else { return };
    let (below, style) = (at + vec2(0.0, 24.0), Style::SMALL.align(Align::Centre).outlined());
    if let Some(owner) = target.other_owner(world, me.id) {
        let leave = if target.is_forbidden(world, me.id) { "" } else { ", shared" };
        painter.text(below, style, format_args!("{}'s{leave}", owner.name));
    } else if target.look.is_some_and(|look| look.keeper == Keeper::Absent) {
        painter.text(below, style, "Its owner is away");
    }
}

/// From the bottom left corner given: its icon, its title with the buttons that change it and its
/// first setting, and its hint.
fn draw_tool(painter: &mut Painter, corner: Vec2, is_roomy: bool, seat: &Seat, intent: Intent) {
    let hands = &seat.hands;
    let [icon, title, hint] = hands.held.describe();
    let title = hands.load.as_ref().map_or(title, |load| &load.title);
    let second =
        hands.held.tool().filter(|_| hands.first.is_some()).and_then(|tool| tool.hints.get(1));
    let hint = second.copied().unwrap_or(hint);
    let dial = hands.held.tool().zip(hands.fitting()).and_then(|(tool, fitting)| {
        Some(tool.dials.first()?.options.get(usize::from(fitting.dials[0]))?.0)
    });
    let keys = [Action::PreviousTool, Action::NextTool].map(|it| intent.label(it, seat.device));
    let keys = keys.map(|key| match key {
        "Left" => "<",
        "Right" => ">",
        other => other,
    });

    let (name, small) = (Style::BODY.width(180.0), Style::SMALL.color(palette::MIST));
    let caps: f32 = keys
        .iter()
        .filter(|key| !key.is_empty())
        .map(|key| painter.measure(Style::SMALL, key) + 22.0)
        .sum();
    let heading = caps
        + painter.measure(name, title)
        + dial.map_or(0.0, |it| painter.measure(small, it) + 14.0);
    let words = if is_roomy { heading.max(painter.measure(small, hint)) } else { heading };
    let (height, icon_size) = if is_roomy { (56.0, ICON) } else { (LOW_TOOL, 28.0) };
    let area =
        Rect { min: corner - vec2(0.0, height), max: corner + vec2(words + icon_size + 28.0, 0.0) };
    painter.plate(area);
    draw_icon(
        painter,
        ["tool", icon],
        centred(area.min + vec2(8.0 + icon_size / 2.0, height / 2.0), Vec2::splat(icon_size)),
    );

    let mut at = area.min + vec2(icon_size + 16.0, 17.0);
    if is_roomy {
        painter.text(at + vec2(0.0, 24.0), small, hint);
    }
    let cap = |painter: &mut Painter, at, key: &str, gap: f32| {
        if key.is_empty() { 0.0 } else { painter.key_cap(at, Align::Left, key) + gap }
    };
    at.x += cap(painter, at, keys[0], 6.0);
    at.x += painter.text(at, name, title) + 6.0;
    at.x += cap(painter, at, keys[1], 10.0);
    dial.into_iter().for_each(|dial| _ = painter.text(at, small.color(palette::YELLOW), dial));
}
