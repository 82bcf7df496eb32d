//! The state of the player's devices at one frame, as a platform reports it.

mod desk;
mod remotes;
mod switches;
mod usage;

pub use desk::Desk;
use glam::Vec2;
pub use remotes::Remotes;
pub use switches::Switches;

pub const BACKSPACE: char = '\u{8}';
pub const PORTS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// One for each port; `None` where nothing is plugged in.
    pub pads: [Option<Pad>; PORTS],
    pub keys: Held<Key>,
    /// `None` on a machine with no mouse and keyboard.
    pub mouse: Option<Mouse>,
    /// What was typed since the last frame, in the player's own layout, with repeats. A backspace
    /// is [`BACKSPACE`].
    pub typed: heapless::String<64>,
}

/// Axes are calibrated but have no dead zone: sticks reach 1 to the right and up, triggers 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub kind: PadKind,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    pub left_trigger: f32,
    pub right_trigger: f32,
    pub buttons: Held<Button>,
    /// Where it points, if it can and does: from (0, 0) at the top left of the picture to (1, 1).
    pub pointer: Option<Vec2>,
    /// Radians clockwise, about the way that it points.
    pub twist: f32,
    /// Radians by which its nose is up: clockwise, for a Remote that is held sideways.
    pub tilt: f32,
    /// From 0 to 1, if it says.
    pub battery: Option<f32>,
}

impl Pad {
    /// A trigger is a button too, once it has clicked or is past half way.
    pub fn holds(&self, button: Button) -> bool {
        let pull = match button {
            Button::L => self.left_trigger,
            Button::R => self.right_trigger,
            _ => 0.0,
        };
        pull > 0.5 || self.buttons.has(button)
    }
}

/// Decides what a pad's buttons are called on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadKind {
    #[default]
    Cube,
    /// With two shoulder buttons above two triggers.
    Pc,
    Classic,
    /// With nothing in its socket.
    Remote,
    /// A Remote with one.
    Nunchuk,
}

impl PadKind {
    /// Whether it is a Wii Remote in the hand, whose buttons are its own.
    pub(crate) fn is_remote(self) -> bool {
        matches!(self, Self::Remote | Self::Nunchuk)
    }
}

/// A Remote's and a Nunchuk's, as those that do the same on the page for typing. HOME is `Start`.
impl Button {
    pub const ONE: Self = Self::X;
    pub const TWO: Self = Self::Y;
    pub const MINUS: Self = Self::L;
    pub const PLUS: Self = Self::R;
    pub const C: Self = Self::LeftShoulder;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouse {
    /// From (0, 0) at the top left of the picture to (1, 1).
    pub position: Vec2,
    /// Whether the game must show where it points, since no system does.
    pub needs_cursor: bool,
    /// Counts moved since the last frame, right and down.
    pub motion: Vec2,
    pub left_button: bool,
    pub right_button: bool,
    pub middle_button: bool,
    /// Notches turned since the last frame, away from the player.
    pub wheel: i32,
}

/// Declares switches, each with the name that the screen and `config.txt` know it by.
macro_rules! named {
    ($(#[$about:meta])* $kind:ident { $($variant:ident $(= $name:literal)?),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind {
            $($variant),*
        }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$([$($name,)? stringify!($variant)][0]),*];
                NAMES[self as usize]
            }
        }

        impl From<$kind> for u32 {
            fn from(switch: $kind) -> u32 {
                const { assert!($kind::ALL.len() <= u128::BITS as usize, "`Held` has a bit for each") };
                switch as u32
            }
        }
    };
}

named! {
    /// A GameCube pad's, and then those that only a PC's has. Its right shoulder is `Z`.
    Button {
        A, B, X, Y, Start, Up, Down, Left, Right, Z, L, R,
        Select, LeftShoulder = "LB", LeftStick = "LS", RightStick = "RS",
    }
}

named! {
    /// Keys are named by their place on a US keyboard, whatever the layout. Both Shift keys are
    /// one, and so are both Ctrl, Alt and Enter keys.
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit1 = "1", Digit2 = "2", Digit3 = "3", Digit4 = "4", Digit5 = "5",
        Digit6 = "6", Digit7 = "7", Digit8 = "8", Digit9 = "9", Digit0 = "0",
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Up, Down, Left, Right,
        Space, Enter, Escape = "Esc", Tab, Backspace, CapsLock = "Caps Lock", Shift, Ctrl, Alt,
        Insert, Delete, Home, End, PageUp = "Page Up", PageDown = "Page Down",
        Minus, Equals, LeftBracket = "[", RightBracket = "]", Backslash, Semicolon, Apostrophe,
        Backtick, Comma, Period, Slash,
        Num1 = "Num 1", Num2 = "Num 2", Num3 = "Num 3", Num4 = "Num 4", Num5 = "Num 5",
        Num6 = "Num 6", Num7 = "Num 7", Num8 = "Num 8", Num9 = "Num 9", Num0 = "Num 0",
        NumPlus = "Num Plus", NumMinus = "Num Minus", NumTimes = "Num Times",
        NumSlash = "Num Slash", NumPeriod = "Num Period",
    }
}

/// The set of keys or buttons that are down. A platform keeps one that was pressed and released
/// between two frames down for one frame, so that a quick tap is never lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held<T>(u128, core::marker::PhantomData<T>);

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self(0, core::marker::PhantomData)
    }
}

impl<T: Into<u32>> Held<T> {
    pub fn set(&mut self, which: T, down: bool) {
        let bit = 1 << which.into();
        self.0 = if down { self.0 | bit } else { self.0 & !bit };
    }

    pub fn has(&self, which: T) -> bool {
        self.0 & (1 << which.into()) != 0
    }
}
