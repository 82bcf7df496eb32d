//! `access.txt`: the admins and the bans, a line each.

use config::quote;
use protocol::Line;
use server::{Access, Listed};

/// Room for [`Access::MAX_KEYS`] of the longest lines.
pub(crate) const MAX_BYTES: usize = 16 << 20;
const VERSION: &str = "1";

pub(crate) fn write(access: &Access) -> Vec<u8> {
    let mut text = format!(
        "# admin = KEY NOTE or ban = KEY NOTE. The server rewrites this file; edit it while that is stopped.\n\
         version = {VERSION}\n"
    );
    for (kind, list) in [("admin", &access.admins), ("ban", &access.bans)] {
        // A spaced # would start a comment, and cut the note short.
        text.extend(
            list.iter()
                .map(|entry| format!("{kind} = {} {}\n", entry.key, entry.note.replace("# ", "#"))),
        );
    }
    text.into()
}

pub(crate) fn read(file: &[u8]) -> Result<Access, config::Problem> {
    let mut access = Access::default();
    let problems = config::read(file, |kind, value| {
        let list = match kind {
            "version" if value == VERSION => return Ok(()),
            "version" => return Err("the file is from a newer server".into()),
            "admin" => &mut access.admins,
            "ban" => &mut access.bans,
            _ => return Err(format!("expected admin or ban, found {}", quote(kind))),
        };
        let (key, note) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
        list.push(Listed { key: key.parse()?, note: Line::new(note) });
        Ok(())
    });
    problems.into_iter().next().map_or(Ok(access), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_reads_and_is_written_alike() {
        let sample = include_bytes!("../../../../../tests/samples/access-v1.txt");
        let access = read(sample).unwrap();
        assert_eq!((access.admins[0].key.0, &*access.admins[0].note), ([0xAB; 32], "Wii"));
        assert_eq!(
            (access.bans[0].key.0, &*access.bans[0].note),
            ([0xCD; 32], "flipped cars (PC)")
        );
        assert_eq!(write(&access), sample);
    }

    #[test]
    fn the_fullest_list_fits_its_file() {
        let note = Line::new(&"🚗".repeat(Line::MAX_CHARACTERS));
        let listed = Listed { key: "ab".repeat(32).parse().unwrap(), note };
        let access = Access { admins: vec![listed; Access::MAX_KEYS], bans: Vec::new() };
        assert!(write(&access).len() <= MAX_BYTES);
    }

    #[test]
    fn a_short_key_is_named() {
        assert_eq!(
            read(b"\nban = abc").unwrap_err().to_string(),
            "line 2: a key is 64 hexadecimal digits"
        );
    }
}
