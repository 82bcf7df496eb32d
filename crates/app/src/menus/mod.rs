//! The menus: a stack of pages, of which the top one shows. Any device works them.
//!
//! | module | job |
//! | --- | --- |
//! | `page`, `backdrop`, `question` | which pages there are; what surrounds one; asking before a loss |
//! | `front`, `idling` | the main menu and the pause menu; the tour that the first gives way to |
//! | `batteries` | the Remotes' charge, beside the pause menu |
//! | `worlds`, `storage`, `awaited` | maps, games and saves; devices; what the worker is asked |
//! | `join`, `host`, `manage`, `phrases` | playing with others |
//! | `settings`, `video`, `controls`, `panorama`, `preferences` | changing `config.txt` |
//! | `entry`, `help`, `problems`, `diagnostics` | the pages that are not rows |

mod awaited;
mod backdrop;
mod batteries;
mod controls;
mod diagnostics;
mod entry;
mod front;
mod help;
mod host;
mod idling;
mod join;
mod manage;
mod page;
mod panorama;
mod phrases;
mod preferences;
mod problems;
mod question;
mod settings;
mod storage;
mod video;
mod worlds;

use alloc::{string::String, vec, vec::Vec};

use net::Micros;
use render::Camera;
use ui::{Menu, Navigation, Painter};

pub(crate) use backdrop::FULL_WIDTH;
pub(crate) use preferences::Preferences;

use crate::bindings::{Action, Device, Devices, Intent, Scheme};
use crate::diagnosis::Diagnosis;
use crate::session::{Search, Services, Session};
use crate::sound::UiSound;
use awaited::Awaited;
use diagnostics::Diagnostics;
use idling::Idling;
use page::{Caption, Page};
use settings::Unsaved;

/// What a page asks for.
enum Choice {
    Stay,
    /// Over this one, to which Back returns.
    Open(Page),
    Replace(Page),
    Back,
    /// Back to where the player came from: the main menu, or the game.
    Done,
    /// Into the game.
    Close,
    /// The same, with the camera on the animals.
    Watch,
    MainMenu,
    PauseMenu,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Open,
    Closed,
    ClosedToWatch,
    Quit,
}

struct Sheet {
    page: Page,
    column: Menu,
}

impl From<Page> for Sheet {
    fn from(page: Page) -> Self {
        Self { page, column: Menu::default() }
    }
}

pub(crate) struct Menus {
    /// Never empty.
    stack: Vec<Sheet>,
    kept: Kept,
    idling: Idling,
    /// The press that opened the menus is not for them.
    is_new: bool,
}

/// What pages share while the menus are open.
#[derive(Default)]
struct Kept {
    unsaved: Unsaved,
    joins_to_watch: bool,
}

/// What a page can see and do.
struct Context<'a> {
    now: Micros,
    intent: Intent<'a>,
    /// The one used last.
    device: Device,
    is_from_main_menu: bool,
    /// The degrees that this screen spans, unless a panorama says otherwise.
    usual_angle: f32,
    kept: &'a mut Kept,
    session: &'a mut Session,
    services: &'a mut Services,
}

impl Menus {
    fn at(page: Page) -> Self {
        Self {
            stack: vec![page.into()],
            kept: Kept::default(),
            idling: Idling::default(),
            is_new: true,
        }
    }

    /// The main menu, unless the game was told what to show.
    pub(crate) fn at_the_start(session: &Session) -> Option<Self> {
        let settings = &session.settings;
        if settings.menus.starts_in_diagnostics {
            let mut menus = Self::at(Page::Main);
            menus.stack.push(Diagnostics::page().into());
            return Some(menus);
        }
        let is_told = settings.connect.is_some()
            || settings.host
            || session.is_a_side()
            || settings.is_posed()
            || session.replay().is_some();
        settings.menus.has_main_menu.unwrap_or(!is_told).then(|| Self::at(Page::Main))
    }

    /// What a player who is in the game opens, if anything. A keyboard chats without a menu.
    pub(crate) fn opened_by(intent: Intent, session: &Session) -> Option<Self> {
        let pads = intent.only(Devices::ALL.without(Devices::KEYBOARD));
        Some(Self::at(if intent.presses(Action::Menu) {
            Page::Pause
        } else if intent.presses(Action::Help) {
            Page::Help { tab: 0 }
        } else if pads.presses(Action::Chat) && session.client().is_some() {
            Page::Phrases
        } else {
            return None;
        }))
    }

    /// Shows the storage screen with the reason for it, unless the player is busy in the menus.
    pub(crate) fn ask_for_root(menus: &mut Option<Self>, trouble: String, services: &mut Services) {
        let page = || Page::Storage(storage::Page::devices(Some(trouble), services));
        match menus {
            None => *menus = Some(Self::at(page())),
            Some(Self { stack, .. }) if matches!(stack[..], [Sheet { page: Page::Main, .. }]) => {
                stack.push(page().into());
            }
            Some(_) => {}
        }
    }

    /// Takes that screen away again.
    pub(crate) fn stop_asking_for_root(menus: &mut Option<Self>) {
        let is_asking = |sheet: &mut Sheet| {
            matches!(sheet.page, Page::Storage(storage::Page::Devices { trouble: Some(_), .. }))
        };
        menus.take_if(|open| open.stack.pop_if(is_asking).is_some() && open.stack.is_empty());
    }

    pub(crate) fn frame(
        &mut self,
        now: Micros,
        painter: &mut Painter,
        (intent, device): (Intent, Device),
        session: &mut Session,
        services: &mut Services,
    ) -> Outcome {
        let is_from_main_menu = matches!(self.stack[0].page, Page::Main);
        let is_main = is_from_main_menu && self.stack.len() == 1;
        self.is_new |= self.idling.advance(now, (intent, is_main), session, services);
        if self.idling.hides_menu() {
            self.idling.draw(painter, now);
            return Outcome::Open;
        }
        let sheet = self.stack.last_mut().expect("there is a page");
        let mut is_unseen = core::mem::take(&mut self.is_new);
        if sheet.page.poll() {
            // A press is not meant for rows that nobody has seen yet.
            (sheet.column, is_unseen) = (Menu::default(), true);
        }
        let intent = if is_unseen { intent.only(Devices::NONE) } else { intent };
        let kept = &mut self.kept;
        let usual_angle = Camera::usual_span(painter.screen()).to_degrees();
        let mut context = Context {
            now,
            intent,
            device,
            is_from_main_menu,
            usual_angle,
            kept,
            session,
            services,
        };
        let (focus, changed_at) = (sheet.focus(), context.kept.unsaved.since);
        let choice = sheet.frame(painter, &mut context);
        let has_moved = sheet.focus() != focus || self.kept.unsaved.since != changed_at;
        let sound = match choice {
            Choice::Stay => has_moved.then_some(UiSound::Move),
            Choice::Back if is_main => None,
            _ if intent.presses(Action::Back) => Some(UiSound::Back),
            _ => Some(UiSound::Accept),
        };
        sound.into_iter().for_each(|sound| services.sound.play_ui(sound));
        intent.pointers().for_each(|at| painter.cursor(at * painter.screen().max));
        self.idling.draw(painter, now);

        let outcome = self.follow(choice);
        let is_open = outcome == Outcome::Open;
        self.kept.unsaved.save(is_open.then_some(now), services);
        // Other worlds go on behind the main menu, but a night would fall and be lost.
        let is_night = session.world().is_some_and(|world| world.scene().vigil().is_some());
        let interrupts_play = match self.stack[0].page {
            Page::Main => is_night,
            Page::Pause | Page::Help { .. } => true,
            _ => false,
        };
        let is_testing = self.is_testing();
        session.pause(is_open && interrupts_play && !is_testing, services);
        let is_joining = self.stack.iter().any(|it| matches!(it.page, Page::Join));
        let is_searching =
            is_open && (is_joining || is_testing) || session.is_looking_for_a_centre();
        match session.search {
            Search::Off if is_searching => session.search = Search::Starting,
            _ if is_searching => {}
            _ => session.search = Search::Off,
        }
        outcome
    }

    pub(crate) fn is_testing(&self) -> bool {
        matches!(self.stack.last(), Some(Sheet { page: Page::Diagnostics(_), .. }))
    }

    pub(crate) fn is_touring(&self) -> bool {
        self.idling.is_touring()
    }

    /// Whether the world is darkened behind them.
    pub(crate) fn dims(&self) -> bool {
        !matches!(self.stack[..], [.., Sheet { page: Page::Main, .. }])
    }

    /// While its page shows.
    pub(crate) fn diagnosis(&mut self) -> Option<&mut Diagnosis> {
        let Page::Diagnostics(page) = &mut self.stack.last_mut()?.page else { return None };
        Some(&mut page.diagnosis)
    }

    pub(crate) fn save_now(&mut self, services: &mut Services) {
        self.kept.unsaved.save(None, services);
    }

    fn follow(&mut self, choice: Choice) -> Outcome {
        match choice {
            Choice::Stay => {}
            Choice::Open(page) => self.stack.push(page.into()),
            Choice::Replace(page) => {
                self.stack.pop();
                self.stack.push(page.into());
            }
            Choice::Back if self.stack.len() > 1 => _ = self.stack.pop(),
            Choice::Back | Choice::Done if matches!(self.stack[0].page, Page::Main) => {
                self.stack.truncate(1);
            }
            Choice::Back | Choice::Done | Choice::Close => return Outcome::Closed,
            Choice::Watch => return Outcome::ClosedToWatch,
            Choice::MainMenu => self.stack = vec![Page::Main.into()],
            Choice::PauseMenu => self.stack = vec![Page::Pause.into()],
            Choice::Quit => return Outcome::Quit,
        }
        Outcome::Open
    }
}

impl Sheet {
    /// Whatever changes as the player moves about the page.
    fn focus(&self) -> (usize, Option<usize>) {
        match &self.page {
            Page::Entry(entry) => (entry.focus(), None),
            Page::Help { tab: place } | Page::Problems { first: place } => (*place, None),
            _ => (self.column.focus(), self.column.focused_option()),
        }
    }

    fn frame(&mut self, painter: &mut Painter, context: &mut Context) -> Choice {
        let Context { intent, .. } = *context;
        let is_taking_keys = self.page.is_taking_keys();
        let navigation = if is_taking_keys {
            Navigation::default()
        } else {
            intent.navigation(painter.screen().max)
        };
        let goes_back = navigation.back && self.column.focused_option().is_none();
        let choice = match &mut self.page {
            Page::Entry(entry) => context.entry(painter, entry),
            Page::Help { tab } => context.help(painter, navigation, tab),
            Page::Problems { first } => context.problems(painter, navigation, first),
            Page::Diagnostics(page) => context.diagnostics(painter, navigation, page),
            _ => self.draw_rows(painter, navigation, context),
        };
        let is_main = matches!(self.page, Page::Main);
        backdrop::draw_notices(painter, &context.services.notices.toasts, is_main);
        let is_help = matches!(self.page, Page::Help { .. });
        match choice {
            Choice::Stay if is_taking_keys => Choice::Stay,
            Choice::Stay if goes_back => self.page.back(context),
            Choice::Stay if context.asks_for_home() => Choice::PauseMenu,
            // Escape goes back a page; only Start leaves from anywhere.
            Choice::Stay if intent.presses(Action::Menu) && !navigation.back => Choice::Close,
            Choice::Stay if context.asks_for_help(navigation) => {
                if is_help {
                    Choice::Back
                } else {
                    Choice::Open(Page::Help { tab: 0 })
                }
            }
            choice => choice,
        }
    }

    fn draw_rows(
        &mut self,
        painter: &mut Painter,
        navigation: Navigation,
        context: &mut Context,
    ) -> Choice {
        if self.column.row_count() == 0 {
            // The panel fits the rows, so a new page first counts them unseen.
            let (intent, area) = (context.intent, painter.safe_area());
            (context.intent, painter.opacity) = (intent.only(Devices::NONE), 0.0);
            self.page.rows(&mut self.column.rows(painter, Navigation::default(), area), context);
            (context.intent, painter.opacity) = (intent, 1.0);
        }
        let area = backdrop::draw(painter, &self.page, &mut self.column, context);
        self.page.rows(&mut self.column.rows(painter, navigation, area), context)
    }
}

impl Context<'_> {
    /// Start in the main menu plays, but a Wii's owner expects HOME to show the way out.
    fn asks_for_home(&self) -> bool {
        self.is_from_main_menu && self.intent.for_scheme(Scheme::Remote).presses(Action::Menu)
    }

    /// Help may be bound to something that the menus need.
    fn asks_for_help(&self, navigation: Navigation) -> bool {
        let idle = Navigation { pointer: navigation.pointer, ..Navigation::default() };
        navigation == idle && self.intent.presses(Action::Help)
    }
}
