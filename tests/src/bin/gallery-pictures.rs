//! Turns what the gallery's tests drew into the pictures that `docs/gallery.md` names.

use std::error::Error;
use std::fs::{self, File};

use image::codecs::jpeg::JpegEncoder;
use tests::{repository, target_folder};

const QUALITY: u8 = 88;

fn main() -> Result<(), Box<dyn Error>> {
    let docs = repository().join("docs");
    let page = fs::read_to_string(docs.join("gallery.md"))?;
    fs::create_dir_all(docs.join("pictures"))?;
    let convert = |drawn: &str, path: &str| -> Result<(), Box<dyn Error>> {
        let drawn = image::open(target_folder().join(format!("pictures/gallery/{drawn}.png")))?;
        let file = File::create(docs.join(path))?;
        Ok(JpegEncoder::new_with_quality(file, QUALITY).encode_image(&drawn)?)
    };
    for exhibit in gallery::EXHIBITS {
        for (machine, back_end) in [("wii", "gx"), ("pc", "deferred")] {
            let path = format!("pictures/{}-{machine}.jpg", exhibit.name);
            if page.contains(&path) {
                convert(&format!("{}-{back_end}", exhibit.name), &path)?;
            }
        }
    }
    convert("panorama", "pictures/panorama.jpg")
}
