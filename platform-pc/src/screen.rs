use std::time::{Duration, Instant};
use std::{env, thread};

use asset::Pack;
use draw::{Detail, DrawList, Quality, Renderer};
use glam::UVec2;
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval, Window};
use sdl2::{Sdl, VideoSubsystem};

use crate::Picture;
use crate::gl::Gl;

const TITLE: &str = "Crateyard";
const OPENING_SIZE: UVec2 = UVec2::new(1280, 720);
const SMALLEST_SIZE: UVec2 = UVec2::new(320, 240);
/// Assumed of a display that does not tell its rate.
const USUAL_REFRESH_HZ: i32 = 60;
/// A driver may accept vsync and not wait, as many do for a hidden window. So the cap always
/// holds, but a little above the display's rate, where working vsync never meets it.
const CAP_OVER_VSYNC: f64 = 1.2;
/// Frames a second. The world has no more steps than this to show.
const CAP_WITHOUT_VSYNC: f64 = 200.0;
/// SDL falls back on these when there is no display; nobody would see the game.
const INVISIBLE_DRIVERS: [&str; 2] = ["offscreen", "dummy"];
/// Both an environment variable and a hint; the user's variable wins.
const DRIVER_CHOICE: &str = "SDL_VIDEODRIVER";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Resizable, smoothed and paced by the display.
    Play,
    /// A picture of exactly this size, as fast as it can be drawn, with none of a driver's own
    /// smoothing, so that the same draw list gives the same pixels.
    Repeatable { width: u32, height: u32 },
}

#[derive(Debug, thiserror::Error)]
pub enum ScreenError {
    #[error("no display to open a window on ({0})")]
    NoDisplay(String),
    #[error("the graphics driver does not provide OpenGL 3.3 ({0})")]
    NoOpenGl(String),
}

/// The window. It draws lists whose ids refer to the pack that it was given last.
pub struct Screen {
    // Fields drop in this order, and dropping the context frees all that `gl` made.
    gl: Gl,
    _context: GLContext,
    window: Window,
    style: Style,
    /// As it was asked for.
    quality: Option<Quality>,
    vsync: bool,
    next_frame: Instant,
    /// How long the last frame took, without waiting for the display.
    busy: Duration,
    woken: Instant,
    failure: Option<String>,
}

impl Screen {
    pub fn open(pack: &Pack, style: Style) -> Result<Self, ScreenError> {
        let video = start_video().map_err(ScreenError::NoDisplay)?;
        let attributes = video.gl_attr();
        attributes.set_context_profile(GLProfile::Core);
        attributes.set_context_version(3, 3);
        attributes.set_context_flags().forward_compatible().set();
        // Frames are drawn off screen, so the window itself needs only colour.
        attributes.set_depth_size(0);
        attributes.set_red_size(8);
        attributes.set_green_size(8);
        attributes.set_blue_size(8);

        let size = match style {
            Style::Play => {
                let desktop = video.display_usable_bounds(0);
                let room = desktop.map_or(OPENING_SIZE, |room| room.size().into());
                OPENING_SIZE.min(room)
            }
            Style::Repeatable { width, height } => UVec2::new(width, height),
        };
        let mut builder = video.window(TITLE, size.x, size.y);
        builder.opengl().position_centered();
        if style == Style::Play {
            builder.resizable().allow_highdpi();
        }
        let mut window = builder.build().map_err(|why| ScreenError::NoOpenGl(why.to_string()))?;
        if let Err(why) = window.set_minimum_size(SMALLEST_SIZE.x, SMALLEST_SIZE.y) {
            log::debug!("the window has no smallest size: {why}");
        }

        let context = window.gl_create_context().map_err(ScreenError::NoOpenGl)?;
        let gl = Gl::new(&video, pack, style != Style::Play).map_err(ScreenError::NoOpenGl)?;
        let now = Instant::now();
        Ok(Self {
            gl,
            _context: context,
            window,
            style,
            quality: None,
            vsync: false,
            next_frame: now,
            busy: Duration::ZERO,
            woken: now,
            failure: None,
        })
    }

    /// What suits this driver, for a player who has chosen nothing.
    pub fn usual_quality(&self) -> Quality {
        if self.gl.is_software() && self.style == Style::Play {
            Quality::LOW
        } else {
            Quality::HIGH
        }
    }

    /// It applies at once, and costs nothing if it is the same as the last.
    pub fn set_quality(&mut self, quality: Quality) {
        let old = self.quality.replace(quality);
        if old == Some(quality) {
            return;
        }
        self.gl.set_quality(quality);
        let is_paced = self.style == Style::Play && quality.has_vsync;
        let interval = if is_paced { SwapInterval::VSync } else { SwapInterval::Immediate };
        self.vsync = self.window.subsystem().gl_set_swap_interval(interval).is_ok() && is_paced;
        let shape = |it: Quality| (it.is_full_screen, it.resolution);
        if self.style == Style::Play && old.map_or((false, None), shape) != shape(quality) {
            self.reshape(quality)
                .unwrap_or_else(|why| log::warn!("cannot change the window: {why}"));
        }
    }

    fn reshape(&mut self, quality: Quality) -> Result<(), String> {
        if quality.is_full_screen {
            return self.window.set_fullscreen(FullscreenType::Desktop);
        }
        self.window.set_fullscreen(FullscreenType::Off)?;
        let Some([width, height]) = quality.resolution else { return Ok(()) };
        self.window.set_size(width.into(), height.into()).map_err(|why| why.to_string())
    }

    /// What the player should be told about the picture.
    pub fn take_notice(&mut self) -> Option<String> {
        self.gl.take_notice()
    }

    /// Fails if not even the simplest path could draw the last frame.
    pub fn check(&self) -> Result<(), ScreenError> {
        self.failure.clone().map_or(Ok(()), |why| Err(ScreenError::NoOpenGl(why)))
    }

    /// From the start of the last frame until it was shown, without the wait for the next.
    pub fn busy(&self) -> Duration {
        self.busy
    }

    /// How many objects the last frame's occlusion queries saved. It waits for the GPU.
    pub fn hidden_objects(&self) -> usize {
        self.gl.hidden_objects()
    }

    /// Frees the last pack's textures and meshes, and takes this one's.
    pub fn load(&mut self, pack: &Pack) -> Result<(), ScreenError> {
        self.gl.load(pack).map_err(ScreenError::NoOpenGl)
    }

    /// SDL itself, for events and devices.
    pub(crate) fn sdl(&self) -> Sdl {
        self.window.subsystem().sdl()
    }

    /// In the units that the mouse moves in.
    pub(crate) fn window_size(&self) -> UVec2 {
        UVec2::from(self.window.size()).max(UVec2::ONE)
    }

    /// The frame that was drawn last.
    pub fn picture(&mut self) -> Picture {
        self.gl.read_back()
    }

    fn picture_size(&self) -> UVec2 {
        let window = UVec2::from(self.window.drawable_size()).max(UVec2::ONE);
        let filling = self.quality.filter(|it| it.is_full_screen).and_then(|it| it.resolution);
        match (self.style, filling) {
            (Style::Repeatable { width, height }, _) => UVec2::new(width, height),
            // The display keeps its mode and its shape, and the picture is stretched over it.
            (_, Some([_, lines])) => {
                (window * u32::from(lines) / window.y).clamp(UVec2::ONE, window)
            }
            (_, None) => window,
        }
    }

    fn wait_for_next_frame(&mut self) {
        let display = self.window.display_index();
        let mode = display.and_then(|index| self.window.subsystem().current_display_mode(index));
        let told = mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate > 0);
        let headroom = if self.vsync && told.is_some() { CAP_OVER_VSYNC } else { 1.0 };
        let wants_vsync = self.quality.is_none_or(|quality| quality.has_vsync);
        let refresh = f64::from(told.unwrap_or(USUAL_REFRESH_HZ));
        let cap = if wants_vsync { refresh * headroom } else { CAP_WITHOUT_VSYNC };

        let now = Instant::now();
        thread::sleep(self.next_frame.saturating_duration_since(now));
        self.next_frame = self.next_frame.max(now) + Duration::from_secs_f64(1.0 / cap);
    }
}

impl Renderer for Screen {
    fn aspect(&self) -> f32 {
        let size = self.picture_size().as_vec2();
        size.x / size.y
    }

    fn detail(&self) -> Detail {
        self.gl.detail()
    }

    /// Draws the list and shows it. In [`Style::Play`] it returns when the next frame is due.
    fn draw(&mut self, list: &DrawList) {
        self.failure = self.gl.draw(list, self.picture_size()).err();
        self.gl.copy_to_window(self.window.drawable_size().into());
        self.window.gl_swap_window();
        self.busy = self.woken.elapsed();
        if self.style == Style::Play {
            self.wait_for_next_frame();
        }
        self.woken = Instant::now();
    }
}

fn start_video() -> Result<VideoSubsystem, String> {
    // Without this folder there is no Wayland, and its library would print an error of its own.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        sdl2::hint::set(DRIVER_CHOICE, "x11,kmsdrm");
    }
    // Otherwise Windows stretches a small picture over a window on a fine display.
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    let video = sdl2::init()?.video()?;
    let invisible = INVISIBLE_DRIVERS.contains(&video.current_video_driver());
    if invisible && env::var_os(DRIVER_CHOICE).is_none() {
        return Err("neither X11 nor Wayland answers".into());
    }
    Ok(video)
}
