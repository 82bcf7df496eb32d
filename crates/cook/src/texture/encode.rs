//! Mipmaps, and pixels tiled as GX reads them.

use asset::{Format, Texture};
use image::{Rgba, RgbaImage};

/// A smaller level would still fill a whole tile.
const SMALLEST_LEVEL: u32 = 4;

/// The smallest format that keeps every level of alpha.
pub(super) fn exact_format(image: &RgbaImage) -> Format {
    let grey = image.pixels().all(|&Rgba([r, g, b, a])| a == 0 || (r == g && g == b));
    if grey { Format::Ia8 } else { Format::Rgba8 }
}

/// The next mipmap level. Clear pixels lend it no colour.
pub(crate) fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let four =
            [0, 1, 2, 3].map(|i| clamped(image, x * 2 + i % 2, y * 2 + i / 2).map(u32::from));
        let weights = four.map(|pixel| pixel[3] * 255 + 1);
        let total: u32 = weights.iter().sum();
        let mean = |channel: usize| {
            let sum: u32 = four.iter().zip(weights).map(|(pixel, w)| pixel[channel] * w).sum();
            ((sum + total / 2) / total) as u8
        };
        let alpha = (four.iter().map(|pixel| pixel[3]).sum::<u32>() + 2) / 4;
        Rgba([mean(0), mean(1), mean(2), alpha as u8])
    })
}

/// Gives clear pixels the colour of their surroundings, which filtering would otherwise darken.
fn bleed(image: &mut RgbaImage, smaller: &RgbaImage) {
    for (x, y, pixel) in image.enumerate_pixels_mut().filter(|(.., pixel)| pixel[3] == 0) {
        pixel.0[..3].copy_from_slice(&smaller.get_pixel(x / 2, y / 2).0[..3]);
    }
}

pub(super) fn mipmapped(image: RgbaImage, format: Format, repeat: bool) -> Texture {
    let mut levels = vec![image];
    while let Some(last) =
        levels.last().filter(|last| last.width().min(last.height()) > SMALLEST_LEVEL)
    {
        levels.push(halve(last));
    }
    for index in (1..levels.len()).rev() {
        let (larger, smaller) = levels.split_at_mut(index);
        bleed(&mut larger[index - 1], &smaller[0]);
    }
    encode(&levels, format, repeat)
}

pub(crate) fn encode(levels: &[RgbaImage], format: Format, repeat: bool) -> Texture {
    let (across, down, _) = format.tile();
    let mut data = Vec::new();
    for image in levels {
        for y in (0..image.height()).step_by(down) {
            for x in (0..image.width()).step_by(across) {
                encode_tile(image, x, y, format, &mut data);
            }
        }
    }
    let (width, height) = (levels[0].width() as u16, levels[0].height() as u16);
    Texture { width, height, format, levels: levels.len() as u8, repeat, data }
}

fn clamped(image: &RgbaImage, x: u32, y: u32) -> [u8; 4] {
    image.get_pixel(x.min(image.width() - 1), y.min(image.height() - 1)).0
}

fn encode_tile(image: &RgbaImage, x: u32, y: u32, format: Format, data: &mut Vec<u8>) {
    let block = |x: u32, y: u32| -> [[u8; 4]; 16] {
        std::array::from_fn(|i| clamped(image, x + i as u32 % 4, y + i as u32 / 4))
    };
    match format {
        Format::Cmpr => {
            for (right, down) in [(0, 0), (4, 0), (0, 4), (4, 4)] {
                data.extend(compress(block(x + right, y + down)));
            }
        }
        Format::Ia8 => data.extend(block(x, y).iter().flat_map(|&[grey, .., a]| [a, grey])),
        Format::Rgb565 => data.extend(
            block(x, y).into_iter().flat_map(|[r, g, b, _]| asset::nearest_rgb565([r, g, b])),
        ),
        Format::Ia4 | Format::I8 => {
            let nibble = |level: u8| level.saturating_add(8) / 17;
            let byte = |&[grey, .., a]: &[u8; 4]| {
                if format == Format::I8 { grey } else { nibble(a) << 4 | nibble(grey) }
            };
            let halves = [block(x, y), block(x + 4, y)];
            data.extend(
                (0..4)
                    .flat_map(|row| halves.iter().flat_map(move |half| &half[row * 4..][..4]))
                    .map(byte),
            );
        }
        Format::Rgb5a3 => data.extend(block(x, y).into_iter().flat_map(asset::nearest_rgb5a3)),
        Format::Rgba8 => {
            data.extend(block(x, y).iter().flat_map(|&[r, .., a]| [a, r]));
            data.extend(block(x, y).iter().flat_map(|&[_, g, b, _]| [g, b]));
        }
    }
}

/// CMPR is DXT1 with big-endian colours and each row's pixels in the opposite order.
fn compress(pixels: [[u8; 4]; 16]) -> [u8; 8] {
    const ALL_PIXELS: u32 = 0xffff;
    let mut block = [0; 8];
    let settings = texpresso::Params::default();
    texpresso::Format::Bc1.compress_block_masked(pixels, ALL_PIXELS, settings, &mut block);
    block.swap(0, 1);
    block.swap(2, 3);
    for row in &mut block[4..] {
        *row = *row << 6 | (*row & 0x0c) << 2 | (*row & 0x30) >> 2 | *row >> 6;
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_formats_come_back_within_half_a_step() {
        let level = |x: u32, y: u32| (x * 15 + y * 31) as u8;
        for (format, errors) in
            [(Format::I8, [0, 0]), (Format::Ia4, [8, 8]), (Format::Rgb5a3, [8, 19])]
        {
            let alpha = |x, y| if format == Format::I8 { level(x, y) } else { level(y, x) | 3 };
            let image = RgbaImage::from_fn(16, 8, |x, y| {
                Rgba([level(x, y), level(x, y), level(x, y), alpha(x, y)])
            });
            let decoded = encode(std::slice::from_ref(&image), format, false).level_rgba(0);
            let mut pairs = decoded.iter().zip(image.iter()).enumerate();
            assert!(pairs.all(|(at, (a, b))| a.abs_diff(*b) <= errors[at % 4 / 3]), "{format:?}");
        }
    }

    fn gradient(width: u32, height: u32) -> RgbaImage {
        RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8 * 6, y as u8 * 3, 90, 255]))
    }

    #[test]
    fn exact_formats_decode_to_their_source() {
        let colour =
            RgbaImage::from_fn(16, 8, |x, y| Rgba([x as u8, y as u8, 7, (x * y + 1) as u8]));
        let grey = RgbaImage::from_fn(8, 2, |x, y| Rgba([x as u8, x as u8, x as u8, 9 + y as u8]));
        for (image, format) in [(colour, Format::Rgba8), (grey, Format::Ia8)] {
            assert_eq!(exact_format(&image), format);
            assert_eq!(mipmapped(image.clone(), format, true).level_rgba(0), image.into_raw());
        }
    }

    #[test]
    fn every_cmpr_level_stays_close_to_its_source() {
        let mut image = gradient(32, 16);
        let texture = mipmapped(image.clone(), Format::Cmpr, true);
        assert_eq!(texture.levels, 3);
        for level in 0..texture.levels {
            let decoded = texture.level_rgba(level);
            let worst = decoded.iter().zip(image.as_raw()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(8 << level), "level {level} is off by {worst:?}");
            image = halve(&image);
        }
    }

    #[test]
    fn cmpr_keeps_each_clear_pixel_in_place() {
        let mut image = gradient(16, 16);
        image.get_pixel_mut(13, 6)[3] = 0;
        let decoded = mipmapped(image, Format::Cmpr, true).level_rgba(0);
        let clear: Vec<_> = (0..256).filter(|pixel| decoded[pixel * 4 + 3] == 0).collect();
        assert_eq!(clear, [6 * 16 + 13]);
    }

    #[test]
    fn clear_pixels_do_not_darken_their_neighbours() {
        let dot = |x, y| Rgba(if (x, y) == (0, 0) { [200, 100, 0, 255] } else { [0; 4] });
        let texture = mipmapped(RgbaImage::from_fn(8, 8, dot), Format::Rgba8, false);
        assert_eq!(texture.level_rgba(0)[4..8], [200, 100, 0, 0]);
        assert_eq!(texture.level_rgba(1)[..4], [200, 100, 0, 64]);
    }
}
