//! A pack without its pixels, which are most of it. A GameCube has no room for two maps, so it
//! checks the outline of the next while it shows the last, and fills it in once that has gone.

use alloc::vec::Vec;

use xxhash_rust::xxh64::xxh64;

use super::{each_texture, read, read_after_textures};
use crate::{Format, Pack, PackError, Texture};

impl Texture {
    /// Equal textures have equal outlines, so [`Pack::append`] still keeps one of them.
    fn outline(&self) -> Self {
        Self { data: xxh64(&self.data, 0).to_be_bytes().into(), ..*self }
    }

    fn grey() -> Self {
        let data = [0x84, 0x10].repeat(16);
        Self { width: 4, height: 4, format: Format::Rgb565, levels: 1, repeat: true, data }
    }
}

impl Pack {
    /// As [`Pack::from_bytes_pausing`], but no texture can be drawn before [`Pack::fill_in`].
    pub fn outline(file: &[u8], pause: impl Fn()) -> Result<Self, PackError> {
        let (mut textures, mut checked) = (Vec::new(), Ok(()));
        let pack = read(file, &pause, |tables| {
            each_texture(tables, |texture| {
                checked = checked.clone().and_then(|()| texture.validate(textures.len()));
                textures.push(texture.outline());
            })?;
            read_after_textures(tables, textures)
        })?;
        checked.and_then(|()| pack.validate_beyond_textures()).map(|()| pack)
    }

    /// Gives the textures their pixels, from the `files` that this is the outline of. Any for which
    /// there is no room become plain grey, and it says how many.
    pub fn fill_in(&mut self, files: impl IntoIterator<Item = Vec<u8>>) -> usize {
        for file in files {
            // It has been read once, so only memory can fail.
            _ = read(&file, &|| {}, |tables| {
                tables.skips_textures = true;
                each_texture(tables, |texture| {
                    let outline = texture.outline();
                    // Lightmaps may have twins, but then the files have as many.
                    if let Some(place) = self.textures.iter_mut().find(|it| **it == outline) {
                        *place = texture;
                    }
                })
            });
        }
        let unfilled = self.textures.iter_mut().filter(|it| it.data.len() < it.bytes());
        unfilled.map(|texture| *texture = Texture::grey()).count()
    }
}
