//! One player's menu of things, tools and friends. It fits their part of a split screen, and the
//! world goes on behind it.

mod grid;
mod tiles;

use alloc::vec::Vec;

use asset::Pose;
use draw::Rect;
use glam::vec2;
use protocol::ScenePlayer;
use render::{Portrait, Thing};
use sim::{Deed, Piece, READY_MADE};
use ui::{Align, Menu, Navigation, Painter, Style, centred, inset, palette};

use super::Scope;
use super::overlay::{draw_hints, draw_icon, safe_part};
use super::preview::thing_of;
use super::seat::Seat;
use crate::bindings::{Action, Devices};
use crate::sound::UiSound;
use crate::stage::Media;
use grid::Grid;
use tiles::{Choice, Picture, Tile};

const LARGEST: glam::Vec2 = vec2(574.0, 344.0);
const TAB_HEIGHT: f32 = 28.0;
/// A narrower panel shows only the tab in use, and a lower one has no row of hints.
const WIDE: f32 = 480.0;
const HIGH: f32 = 300.0;
/// Radians: how a picture stands, and how fast the one in focus turns each frame.
const POSED: f32 = 2.5;
const SPIN: f32 = 0.025;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Things,
    Tools,
    /// Of the tool in hand.
    Adjust,
    Builds,
    Me,
    Friends,
}

const TABS: [Tab; 6] = [Tab::Things, Tab::Tools, Tab::Adjust, Tab::Builds, Tab::Me, Tab::Friends];
const TAB_NAMES: [&str; 6] = ["Things", "Tools", "Adjust", "Builds", "Me", "Friends"];

#[derive(Default)]
pub(super) struct BuildMenu {
    tab: Tab,
    /// The one to open at next time, if this one was opened for a purpose.
    usual_tab: Option<Tab>,
    grids: [Grid; TABS.len()],
    column: Menu,
    /// The press that opened it is not for it.
    is_new: bool,
    has_looked: bool,
    /// The saved contraption that a second press would delete.
    doomed: Option<usize>,
    spin: f32,
    /// The pieces of the ready-made contraptions, and scratch for a picture.
    ready_made: Vec<Vec<Piece>>,
    sitters: Vec<Thing>,
}

impl BuildMenu {
    /// Where it was left, or at `tab` for this once.
    pub(super) fn reopened(&self, tab: Option<Tab>) -> Self {
        let usual = self.usual_tab.unwrap_or(self.tab);
        let (tab, usual_tab) = (tab.unwrap_or(usual), tab.map(|_| usual));
        Self {
            tab,
            usual_tab,
            grids: self.grids,
            column: Menu::compact(),
            is_new: true,
            ..Self::default()
        }
    }

    /// Says whether it stays open.
    pub(super) fn frame(
        &mut self,
        painter: &mut Painter,
        seat: &mut Seat,
        scope: &mut Scope,
        can_leave: bool,
    ) -> bool {
        let Some(me) = seat.me(scope.world) else { return false };
        if core::mem::take(&mut self.is_new) {
            scope.intent = scope.intent.only(Devices::NONE);
        }
        let input = scope.intent.navigation(painter.screen().max);
        let safe = safe_part(painter, seat.area);
        let (room, middle) = (safe.max - safe.min, safe.min.midpoint(safe.max));
        let is_high = room.y > HIGH;
        let panel = centred(middle.round(), room.min(LARGEST).round());
        painter.panel(panel);
        let mut inside = inset(panel, if is_high { 14.0 } else { 9.0 });
        let tabs = Rect { max: vec2(inside.max.x, inside.min.y + TAB_HEIGHT), ..inside };
        self.draw_tabs(painter, input, tabs, seat, scope);
        inside.min.y = tabs.max.y + if is_high { 8.0 } else { 3.0 };

        let before = (self.grids[self.tab as usize].focus, self.column.focus());
        let mut stays = true;
        match self.tab {
            Tab::Adjust => self.settings(painter, input, inside, seat),
            Tab::Friends => self.friends(painter, input, inside, me, scope),
            _ => {
                if let Some(choice) = self.tiles(painter, (input, inside), seat, scope, can_leave) {
                    scope.services.sound.play_ui(UiSound::Accept);
                    stays = choice.make(seat, me, scope);
                }
            }
        }
        if before != (self.grids[self.tab as usize].focus, self.column.focus()) {
            (self.spin, self.doomed) = (0.0, None);
            scope.services.sound.play_ui(UiSound::Move);
        }
        if is_high {
            let hints = [
                (Action::Accept, "Choose"),
                (Action::PreviousTab, "Back a tab"),
                (Action::NextTab, "Next tab"),
                (Action::Build, "Close"),
            ];
            let hints = hints.map(|(action, what)| (scope.intent.label(action, seat.device), what));
            draw_hints(
                painter,
                vec2(middle.x, safe.max.y - 16.0),
                room.x,
                hints.into_iter().collect(),
            );
        }
        stays && !input.back
    }

    fn draw_tabs(
        &mut self,
        painter: &mut Painter,
        input: Navigation,
        area: Rect,
        seat: &Seat,
        scope: &mut Scope,
    ) {
        let now = self.tab as usize;
        let next = if area.max.x - area.min.x > WIDE {
            painter.tabs(input, area, &TAB_NAMES, now)
        } else {
            let (y, half) = (area.min.y.midpoint(area.max.y), area.min.x.midpoint(area.max.x));
            let key = |action| scope.intent.label(action, seat.device);
            painter.key_cap(vec2(area.min.x + 4.0, y), Align::Left, key(Action::PreviousTab));
            painter.key_cap(vec2(area.max.x - 4.0, y), Align::Right, key(Action::NextTab));
            painter.text(vec2(half, y), Style::BODY.align(Align::Centre), TAB_NAMES[now]);
            let clicked = input.pointer.filter(|_| input.clicks(area)).map(|at| at.x < half);
            let [back, on] = [
                input.previous_tab || clicked == Some(true),
                input.next_tab || clicked == Some(false),
            ];
            (now + TABS.len() + usize::from(on) - usize::from(back)) % TABS.len()
        };
        if next != now {
            (self.tab, self.usual_tab, self.column) = (TABS[next], None, Menu::compact());
            scope.services.sound.play_ui(UiSound::Move);
        }
        if self.tab == Tab::Builds && !core::mem::replace(&mut self.has_looked, true) {
            self.ready_made = READY_MADE.iter().map(|made| (made.blueprint)().pieces).collect();
            scope.shelf.look(scope.services);
        }
    }

    fn tiles(
        &mut self,
        painter: &mut Painter,
        (input, area): (Navigation, Rect),
        seat: &Seat,
        scope: &mut Scope,
        can_leave: bool,
    ) -> Option<Choice> {
        let (tab, mut count) = (self.tab, 0);
        tiles::each(tab, seat, scope, can_leave, &mut |_| count += 1);
        let caption = Rect { min: vec2(area.min.x + 6.0, area.max.y - 22.0), max: area.max };
        let room = Rect { max: vec2(area.max.x, caption.min.y), ..area };
        let (cells, chosen) = self.grids[tab as usize].frame(painter, input, room, count);
        let (focus, mut place, mut focused) = (self.grids[tab as usize].focus, 0, None);
        self.spin += SPIN;
        tiles::each(tab, seat, scope, can_leave, &mut |tile| {
            if cells.shown.contains(&place) {
                let turn = if place == focus { POSED + self.spin } else { POSED };
                self.draw_picture(painter, (&tile, turn), cells.place(place), seat, scope.media);
            }
            if place == focus {
                self.draw_caption(painter, caption, &tile, seat, scope);
                focused = Some(tile.choice);
            }
            place += 1;
        });
        if let Some(Choice::Saved(place)) = focused
            && scope.intent.presses(Action::Interact)
            && self.doomed.replace(place) == Some(place)
        {
            tiles::saved_name(scope, place)
                .into_iter()
                .for_each(|it| scope.shelf.discard(it, scope.services));
            self.doomed = None;
        }
        focused.filter(|_| chosen.is_some())
    }

    fn draw_picture(
        &mut self,
        painter: &mut Painter,
        (tile, turn): (&Tile, f32),
        area: Rect,
        seat: &Seat,
        media: Media,
    ) {
        self.sitters.clear();
        let pieces = match tile.picture {
            Picture::Icon(name) if matches!(tile.choice, Choice::Saved(_)) => {
                let label = Style { size: 15.0, ..Style::SMALL }.align(Align::Centre).outlined();
                draw_icon(painter, name, inset(area, 10.0));
                let foot = vec2(area.min.x.midpoint(area.max.x), area.max.y - 10.0);
                painter.text(foot, label.width(area.max.x - area.min.x), tile.title);
                return;
            }
            Picture::Icon(name) => return draw_icon(painter, name, inset(area, 5.0)),
            Picture::Model(name, paint) => {
                self.sitters.push(Thing::new(0, media.0.model(name), Pose::IDENTITY, paint));
                &[][..]
            }
            Picture::ReadyMade(place) => self.ready_made.get(place).map_or(&[][..], Vec::as_slice),
            Picture::Clipboard => seat.hands.clipboard.as_ref().map_or(&[][..], |it| &it.pieces),
        };
        self.sitters.extend(pieces.iter().map(|piece| thing_of(media, piece, Pose::IDENTITY)));
        // Small things look smaller, since some differ in nothing else.
        let size = match self.sitters[..] {
            [Thing { model: Some(model), .. }] => media.0[model].bounds.half().max_element(),
            _ => 1.0,
        };
        let margin = (area.max.x - area.min.x) * (1.0 - size).clamp(0.0, 0.9) * 0.2;
        Portrait { things: &self.sitters, turn }.draw(painter.list(), media.0, inset(area, margin));
    }

    fn draw_caption(
        &self,
        painter: &mut Painter,
        area: Rect,
        tile: &Tile,
        seat: &Seat,
        scope: &Scope,
    ) {
        let (mut at, width) =
            (vec2(area.min.x, area.min.y.midpoint(area.max.y)), area.max.x - area.min.x);
        let title =
            painter.text(at, Style::BODY.color(palette::YELLOW).width(width), tile.title) + 12.0;
        at.x += title;
        let (style, key) = (
            Style::SMALL.color(palette::MIST).width(width - title),
            scope.intent.label(Action::Interact, seat.device),
        );
        let standing = seat.me(scope.world).map(|me| me.standing).unwrap_or_default();
        match (&tile.choice, &scope.shelf.names) {
            _ if style.width < 60.0 => 0.0,
            (Choice::Saved(_), _) if self.doomed.is_some() => painter.text(
                at,
                style.color(palette::RED),
                format_args!("{key} again deletes it for good"),
            ),
            (Choice::Saved(_), _) => {
                painter.text(at, style, format_args!("Saved; {key} deletes it"))
            }
            (Choice::Save, Some(Err(error))) => painter.text(at, style, error),
            (Choice::Thing(_), _) => painter.text(
                at,
                style,
                format_args!("{} of your {} in use", standing.things, standing.limit),
            ),
            _ => painter.text(at, style, tile.hint),
        };
    }

    fn settings(
        &mut self,
        painter: &mut Painter,
        input: Navigation,
        mut area: Rect,
        seat: &mut Seat,
    ) {
        let ([_, title, _], dials) =
            (seat.hands.held.describe(), seat.hands.held.tool().map_or(&[][..], |it| it.dials));
        let (heading, style) = (
            area.min + vec2(6.0, 12.0),
            Style::SMALL.color(palette::MIST).width(area.max.x - area.min.x),
        );
        let Some(fitting) = seat.hands.fitting().filter(|_| !dials.is_empty()) else {
            painter.paragraph(
                heading,
                style,
                "Most tools have settings. Take one, and they are here.",
            );
            return;
        };
        painter.text(heading, Style::BODY.color(palette::YELLOW), title);
        (area.min.y, area.max.x) = (area.min.y + 28.0, area.max.x - 6.0);
        let mut rows = self.column.rows(painter, input, area);
        for ((place, dial), at) in dials.iter().enumerate().zip(fitting.dials) {
            let turned =
                rows.choice(dial.name, dial.options.get(usize::from(at)).map_or("", |it| it.0));
            turned.into_iter().for_each(|by| seat.hands.turn_dial(place, by));
        }
    }

    /// Everyone in the game, and who of them may handle the player's things.
    fn friends(
        &mut self,
        painter: &mut Painter,
        input: Navigation,
        mut area: Rect,
        me: &ScenePlayer,
        scope: &mut Scope,
    ) {
        let style = Style::SMALL.color(palette::MIST).width(area.max.x - area.min.x - 6.0);
        painter.text(area.min + vec2(6.0, 10.0), style, "Who may move and change your things?");
        (area.min.y, area.max.x) = (area.min.y + 24.0, area.max.x - 6.0);
        let (mut rows, world) = (self.column.rows(painter, input, area), scope.world);
        if let Some(is_shared) = rows.check("Everyone", me.standing.shares_with_everyone) {
            scope.act(me.id, Deed::Share(None, is_shared));
        }
        for other in world.scene().players().iter().filter(|other| other.id != me.id) {
            let (things, away) = (other.standing.things, if other.away { ", away" } else { "" });
            let shares = if other.standing.shares_with(me.id) { ", shared with you" } else { "" };
            let label = format_args!("{}: {things} things{shares}{away}", other.name);
            if world.seats().contains(&other.id) {
                rows.item(label, "on this couch");
            } else if let Some(is_shared) = rows.check(label, me.standing.shares_with(other.id)) {
                scope.act(me.id, Deed::Share(Some(other.id), is_shared));
            }
        }
    }
}
