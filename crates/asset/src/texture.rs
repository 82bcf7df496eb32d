use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::TextureId;
use crate::stored_grids::StoredTexture;

/// A GX texture format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Four bits a pixel, with one-bit alpha.
    Cmpr,
    /// Eight bits of grey and eight of alpha.
    Ia8,
    Rgba8,
    /// Sixteen bits of colour, and no alpha.
    Rgb565,
    /// Four bits of grey and four of alpha.
    Ia4,
    /// Eight bits, which are its grey and its alpha too.
    I8,
    /// Five bits a colour where it is opaque; elsewhere four, and three of alpha.
    Rgb5a3,
}

/// Pixels tiled as GX reads them. Each side is a power of two, at most 1,024.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredTexture", from = "StoredTexture")]
pub struct Texture {
    pub width: u16,
    pub height: u16,
    pub format: Format,
    /// How many mipmap levels `data` holds, largest first, each padded to whole tiles.
    pub levels: u8,
    /// Repeats outside 0..1; otherwise the edge pixels continue.
    pub repeat: bool,
    pub data: Vec<u8>,
}

/// A texture that the game asks for by name, to draw flat on the screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub name: String,
    pub texture: TextureId,
}

impl Format {
    /// A tile's width and height in pixels, and its size in bytes. Tiles follow each other in rows.
    pub const fn tile(self) -> (usize, usize, usize) {
        match self {
            Self::Cmpr => (8, 8, 32),
            Self::Ia4 | Self::I8 => (8, 4, 32),
            Self::Ia8 | Self::Rgb565 | Self::Rgb5a3 => (4, 4, 32),
            Self::Rgba8 => (4, 4, 64),
        }
    }

    fn pixel(self, tile: &[u8], x: usize, y: usize) -> [u8; 4] {
        let pair = (y * 4 + x) * 2;
        match self {
            Self::Cmpr => cmpr_pixel(&tile[(y / 4 * 2 + x / 4) * 8..], x % 4, y % 4),
            Self::Ia8 => [tile[pair + 1], tile[pair + 1], tile[pair + 1], tile[pair]],
            Self::Rgb565 => {
                let [red, green, blue] = widened(u16::from_be_bytes([tile[pair], tile[pair + 1]]));
                [red as u8, green as u8, blue as u8, u8::MAX]
            }
            Self::Ia4 => [0, 0, 0, 4].map(|shift| (tile[y * 8 + x] >> shift & 15) * 17),
            Self::I8 => [tile[y * 8 + x]; 4],
            Self::Rgb5a3 => rgb5a3_pixel(u16::from_be_bytes([tile[pair], tile[pair + 1]])),
            // Sixteen pairs of alpha and red, then sixteen of green and blue.
            Self::Rgba8 => [tile[pair + 1], tile[pair + 32], tile[pair + 33], tile[pair]],
        }
    }
}

/// The nearest to an eight-bit `level` on a scale that ends at `most`.
fn narrowed(level: u8, most: u16) -> u16 {
    (u16::from(level) * most + 127) / 255
}

/// As it is stored.
pub fn nearest_rgb565([red, green, blue]: [u8; 3]) -> [u8; 2] {
    (narrowed(red, 31) << 11 | narrowed(green, 63) << 5 | narrowed(blue, 31)).to_be_bytes()
}

/// As it is stored. An opaque pixel has five bits for each colour, and any other four.
pub fn nearest_rgb5a3(pixel: [u8; 4]) -> [u8; 2] {
    let bits = |channel: usize, most| narrowed(pixel[channel], most);
    let word = match bits(3, 7) {
        7 => 1 << 15 | bits(0, 31) << 10 | bits(1, 31) << 5 | bits(2, 31),
        alpha => alpha << 12 | bits(0, 15) << 8 | bits(1, 15) << 4 | bits(2, 15),
    };
    word.to_be_bytes()
}

/// An RGB565 colour with eight bits in each channel.
fn widened(color: u16) -> [u16; 3] {
    let (red, green, blue) = (color >> 11, color >> 5 & 63, color & 31);
    [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
}

fn rgb5a3_pixel(word: u16) -> [u8; 4] {
    let field = |at: u16, bits: u16| (word >> at & ((1 << bits) - 1)) as u8;
    if field(15, 1) == 1 {
        let [red, green, blue] = [10, 5, 0].map(|at| field(at, 5) << 3 | field(at, 5) >> 2);
        return [red, green, blue, u8::MAX];
    }
    let alpha = field(12, 3);
    [field(8, 4) * 17, field(4, 4) * 17, field(0, 4) * 17, alpha << 5 | alpha << 2 | alpha >> 1]
}

/// A block is two big-endian RGB565 colours, then a byte for each row with its left pixel on top.
fn cmpr_pixel(block: &[u8], x: usize, y: usize) -> [u8; 4] {
    let ends = [0, 2].map(|at| u16::from_be_bytes([block[at], block[at + 1]]));
    let [first, second] = ends.map(widened);
    // GX mixes in eighths, where a PC's DXT1 mixes in thirds.
    let (eighths, alpha) = match (block[4 + y] >> (6 - 2 * x) & 3, ends[0] > ends[1]) {
        (0, _) => (0, 255),
        (1, _) => (8, 255),
        (2, true) => (3, 255),
        (_, true) => (5, 255),
        (2, false) => (4, 255),
        (_, false) => (4, 0),
    };
    let mix = |at: usize| ((first[at] * (8 - eighths) + second[at] * eighths) / 8) as u8;
    [mix(0), mix(1), mix(2), alpha]
}

impl Texture {
    /// The width and height of a mipmap level.
    pub fn level_size(&self, level: u8) -> (usize, usize) {
        let shrink = |side: u16| usize::from(side >> level).max(1);
        (shrink(self.width), shrink(self.height))
    }

    /// Writes the pixel at `x`, `y` into the first level of a texture that is `width` across.
    /// Only the formats of lightmaps can be changed, and nothing beyond `data`.
    pub fn paint(format: Format, width: usize, data: &mut [u8], [x, y]: [usize; 2], rgb: [u8; 3]) {
        let (side, _, bytes) = format.tile();
        let at = (y / side * width.div_ceil(side) + x / side) * bytes + (y % 4 * 4 + x % 4) * 2;
        match format {
            _ if at >= data.len() => {}
            Format::Rgb565 => data[at..at + 2].copy_from_slice(&nearest_rgb565(rgb)),
            Format::Rgba8 => [data[at + 1], data[at + 32], data[at + 33]] = rgb,
            _ => {}
        }
    }

    /// The length of `data`, also while a renderer has it.
    pub fn bytes(&self) -> usize {
        self.level_start(self.levels)
    }

    /// Where in `data` a level starts.
    pub(crate) fn level_start(&self, level: u8) -> usize {
        let (across, down, bytes) = self.format.tile();
        let sizes = (0..level).map(|level| self.level_size(level));
        sizes.map(|(width, height)| width.div_ceil(across) * height.div_ceil(down) * bytes).sum()
    }

    /// A level below `levels` as rows of RGBA8, top first: the pixels that GX would decode.
    pub fn level_rgba(&self, level: u8) -> Vec<u8> {
        let (width, height) = self.level_size(level);
        let (across, down, bytes) = self.format.tile();
        let tiles = &self.data[self.level_start(level)..];
        let mut rgba = Vec::with_capacity(width * height * 4);
        for y in 0..height {
            for x in 0..width {
                let tile = &tiles[(y / down * width.div_ceil(across) + x / across) * bytes..];
                rgba.extend(self.format.pixel(tile, x % across, y % down));
            }
        }
        rgba
    }
}
