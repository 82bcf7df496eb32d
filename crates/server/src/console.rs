//! The commands of the server's console, which admins can also give from the game.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use net::PublicKey;
use protocol::{Farewell, Line};
use sim::{Command, Difficulty, PlayerId};

use crate::messages::notice;
use crate::peer::Peer;
use crate::roster::Member;
use crate::{Listed, Server};

type Reply = Result<Vec<String>, String>;

/// A player, or whoever has a key.
struct Target {
    player: Option<PlayerId>,
    name: String,
    key: PublicKey,
}

const HELP: [&str; 13] = [
    "status              players, ping, loss, bandwidth and step time",
    "say TEXT            speak to everyone",
    "kick WHO [REASON]   WHO is a name, a number from status such as #3, or a key",
    "ban WHO [REASON]    kick, and refuse that player's key from now on",
    "unban [KEY]         lift a ban by the start of its key, or list the bans",
    "admin WHO           let that player's key use these commands",
    "unadmin [KEY]       take that right back, or list the admins",
    "map [NAME]          start a map afresh, or list the maps",
    "cleanup             remove all that is built, and put the map's things back",
    "tidy WHO|absent     remove what a player has built, or what those who have left have",
    "limit [N|auto]      how many things each player may have",
    "difficulty [LEVEL]  of the map's night: easy, normal or hard",
    "save                save the world now",
];

impl Server {
    /// Runs one command, and returns its lines of answer or what was wrong with it.
    pub fn execute(&mut self, line: &str) -> Result<Vec<String>, String> {
        let line = Line::new(line);
        let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let said = |text: &str| Ok(vec![text.into()]);
        match verb.to_ascii_lowercase().as_str() {
            "" => Ok(Vec::new()),
            "help" => Ok(HELP.map(String::from).into()),
            "status" => Ok(self.status()),
            "say" => {
                self.say(None, Line::new(rest));
                Ok(Vec::new())
            }
            "kick" => self.kick(rest),
            "ban" => self.ban(rest),
            "admin" => self.make_admin(rest),
            "unban" => unlist(&mut self.access.bans, rest, &mut self.chores.save_access),
            "unadmin" => unlist(&mut self.access.admins, rest, &mut self.chores.save_access),
            "map" if rest.is_empty() => Ok(self.maps().map(String::from).collect()),
            "map" => said(&self.change_map(rest).map_err(|error| error.to_string())?),
            "cleanup" => {
                self.inputs.commands.push(Command::Cleanup);
                said("cleaning up")
            }
            "tidy" => self.tidy(rest),
            "limit" => self.limit(rest),
            "difficulty" => self.difficulty(rest),
            "save" if self.settings.dedicated => {
                self.chores.save_world = true;
                said("saving")
            }
            "save" => Err("the host saves this world from the menu".into()),
            _ => Err(format!("there is no command \"{verb}\"; try help")),
        }
    }

    /// Runs a command that came from a client, if that client may give it.
    pub(crate) fn execute_for(&mut self, index: usize, line: &Line) {
        let peer = &self.peers[index];
        let reply = if peer.is_local() || self.access.is_admin(peer.key) {
            log::info!("{} commands: {line}", self.name_of(index));
            self.execute(line)
        } else {
            Err("Only an admin can do that.".into())
        };
        for text in reply.unwrap_or_else(|problem| vec![problem]) {
            self.peers[index].send(&notice(&text));
        }
    }

    fn status(&self) -> Vec<String> {
        let world = &self.stage.world;
        let awake = world.things().filter(|&(slot, _)| !world.is_asleep(slot)).count();
        // Not every host has a clock.
        let step_time = match self.step_time / 1000.0 {
            0.0 => String::new(),
            milliseconds => format!(", step {milliseconds:.2} ms"),
        };
        let mut lines = vec![format!(
            "map {}, {}/{} players, {} things ({awake} awake){step_time}, speed {}%",
            world.map(),
            self.roster.present(),
            self.settings.machine.players,
            world.things().count(),
            self.pacer.speed(),
        )];
        let link = |peer: &Peer| {
            let (ping, loss) = (peer.ping(), peer.connection.loss() * 100.0);
            let (rate, address) = (peer.kilobits_per_second(), peer.connection.peer());
            format!("ping {ping} ms, loss {loss:.1}%, {rate:.0} kbit/s, {address}")
        };
        for member in self.roster.members() {
            let peer = self.peers.iter().find(|peer| peer.seats.contains(&member.id));
            let at =
                world.player(member.id).map(|player| player.view().position).unwrap_or_default();
            lines.push(format!(
                "#{} {}: at {:.2} {:.2} {:.2}, {}, key {:.8}",
                member.id.0,
                member.name,
                at.x,
                at.y,
                at.z,
                peer.map_or("away".into(), link),
                member.key().to_string(),
            ));
        }
        let spectators =
            self.peers.iter().filter(|peer| peer.has_joined() && peer.seats.is_empty());
        lines.extend(
            spectators.map(|peer| {
                format!("a spectator: {}, key {:.8}", link(peer), peer.key.to_string())
            }),
        );
        lines
    }

    /// Whom `text` starts with, and the rest of `text`.
    fn who<'a>(&self, text: &'a str) -> Result<(Target, &'a str), String> {
        let after = |start: &str| {
            let (head, rest) = text.split_at_checked(start.len())?;
            let is_whole = rest.is_empty() || rest.starts_with(' ');
            (is_whole && head.to_lowercase() == start.to_lowercase()).then(|| rest.trim_start())
        };
        let members = || self.roster.members().iter();
        let player = |member: &Member| Target {
            player: Some(member.id),
            name: member.name.to_string(),
            key: member.key(),
        };
        // Numbers and keys go first, or a player could take another's as a name.
        let by_number = members().find_map(|m| Some((player(m), after(&format!("#{}", m.id.0))?)));
        let by_key = || {
            let whole = text.split(' ').next().and_then(|word| word.parse().ok());
            whole.into_iter().chain(self.peers.iter().map(|peer| peer.key)).find_map(|key| {
                let digits = key.to_string();
                let rest = after(&digits).or_else(|| after(&digits[..8]))?;
                Some((Target { player: None, name: format!("key {digits:.8}"), key }, rest))
            })
        };
        let by_name = || {
            members()
                .filter_map(|m| Some((player(m), after(&m.name)?)))
                .min_by_key(|found| found.1.len())
        };
        by_number
            .or_else(by_key)
            .or_else(by_name)
            .ok_or_else(|| format!("no player is called \"{text}\"; status lists them"))
    }

    /// Ends the target's connection, or every one with its key if it is not a single player.
    fn send_away(&mut self, target: &Target, farewell: &Farewell) -> Result<(), String> {
        let is_meant = |peer: &&mut Peer| {
            target.player.map_or(peer.key == target.key, |id| peer.seats.contains(&id))
        };
        if self.peers.iter_mut().filter(is_meant).any(|peer| peer.is_local()) {
            return Err("the host cannot be sent away".into());
        }
        self.peers
            .iter_mut()
            .filter(is_meant)
            .for_each(|peer| peer.farewell = Some(farewell.clone()));
        if let Some(id) =
            target.player.filter(|&id| self.roster.get(id).is_some_and(Member::is_away))
        {
            self.roster.remove(id);
        }
        Ok(())
    }

    fn kick(&mut self, text: &str) -> Reply {
        let (target, reason) = self.who(text)?;
        self.send_away(&target, &Farewell::Kicked(reason_or_none(reason)))?;
        Ok(vec![format!("kicked {}", target.name)])
    }

    fn ban(&mut self, text: &str) -> Reply {
        let (target, reason) = self.who(text)?;
        if self.access.ban(target.key).is_none() {
            self.access.check_room()?;
        }
        let note = Line::new(&format!("{} ({})", reason_or_none(reason), target.name));
        let farewell = Farewell::Banned(note.clone());
        self.send_away(&target, &farewell)?;
        let Target { name, key, .. } = target;
        for twin in self.peers.iter_mut().filter(|peer| peer.key == key && !peer.is_local()) {
            twin.farewell = Some(farewell.clone());
        }
        self.access.bans.retain(|old| old.key != key);
        self.access.bans.push(Listed { key, note });
        self.chores.save_access = true;
        let span = if self.settings.dedicated { "" } else { " until this game ends" };
        Ok(vec![format!("banned {name}{span}")])
    }

    fn tidy(&mut self, text: &str) -> Reply {
        let (whose, name) = if text.eq_ignore_ascii_case("absent") {
            (None, "those who have left".into())
        } else {
            let (Target { player, name, .. }, _) = self.who(text)?;
            (Some(player.ok_or("give a player's name or number, or absent")?), name)
        };
        self.inputs.commands.push(Command::Tidy(whose));
        Ok(vec![format!("removing the things of {name}")])
    }

    fn difficulty(&mut self, text: &str) -> Reply {
        let vigil = self.stage.world.vigil().ok_or("this map has no night")?;
        if text.is_empty() {
            return Ok(vec![format!("the difficulty is {}", vigil.difficulty.name())]);
        }
        let named = Difficulty::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text));
        let wrong = || format!("the difficulty is easy, normal or hard, not \"{text}\"");
        let difficulty = named.ok_or_else(wrong)?;
        self.inputs.commands.push(Command::Difficulty(difficulty));
        Ok(vec![format!("the difficulty is now {}", difficulty.name())])
    }

    fn limit(&mut self, text: &str) -> Reply {
        if text.is_empty() {
            return Ok(vec![format!("each player may have {} things", self.stage.world.limit())]);
        }
        let most = self.settings.machine.bodies;
        let number = || text.parse().ok().filter(|&limit| usize::from(limit) <= most);
        let wrong = || format!("the limit is auto, or from 0 to {most}, not \"{text}\"");
        let limit = if text.eq_ignore_ascii_case("auto") {
            None
        } else {
            Some(number().ok_or_else(wrong)?)
        };
        self.inputs.commands.push(Command::Limit(limit));
        Ok(vec![format!("the limit is now {text}")])
    }

    fn make_admin(&mut self, text: &str) -> Reply {
        let (Target { name, key, .. }, _) = self.who(text)?;
        if !self.access.is_admin(key) {
            self.access.check_room()?;
            self.access.admins.push(Listed { key, note: Line::new(&name) });
            self.chores.save_access = true;
        }
        Ok(vec![format!("{name} is an admin")])
    }
}

fn reason_or_none(reason: &str) -> Line {
    Line::new(if reason.is_empty() { "no reason given" } else { reason })
}

fn unlist(list: &mut Vec<Listed>, start: &str, changed: &mut bool) -> Reply {
    let describe = |entry: &Listed| format!("{:.8} {}", entry.key.to_string(), entry.note);
    if start.is_empty() {
        let none = list.is_empty().then(|| "nobody".into());
        return Ok(list.iter().map(describe).chain(none).collect());
    }
    let start = start.to_ascii_lowercase();
    let mut found = (0..list.len()).filter(|&i| list[i].key.to_string().starts_with(&start));
    match (found.next(), found.next()) {
        (Some(index), None) => {
            *changed = true;
            Ok(vec![format!("removed {}", describe(&list.remove(index)))])
        }
        (None, _) => Err(format!("no key on that list starts with {start}")),
        _ => Err(format!("several keys start with {start}")),
    }
}
