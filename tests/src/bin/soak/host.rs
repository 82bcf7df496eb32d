//! The server's process: its saves, its deaths and its memory.

use std::net::SocketAddr;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;
use tests::game::Game;
use tests::{LiveServer, program};

pub(crate) struct Host {
    pub(crate) address: SocketAddr,
    server: LiveServer,
    data: TempDir,
    /// Of the present process.
    lines_read: usize,
    saves: u32,
}

pub(crate) fn resident_kib(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kib = |line: &str| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok();
    status.lines().find_map(kib).unwrap_or_else(|| panic!("process {process} has died"))
}

fn launch(data: &TempDir, bind: &str) -> LiveServer {
    let arguments = ["--bind", bind, "--set", "autosave=3", "--set", "record=yes"];
    LiveServer::start(Command::new(program("crateyard-server")), data.path(), &arguments)
}

impl Host {
    pub(crate) fn start() -> Self {
        let data = TempDir::new().expect("a temporary folder");
        let server = launch(&data, "127.0.0.1:0");
        let address = server.address().parse().expect("an address");
        Self { address, server, data, lines_read: 0, saves: 0 }
    }

    pub(crate) fn id(&self) -> u32 {
        self.server.id()
    }

    /// How many it has logged, in all its lives.
    pub(crate) fn saves(&mut self) -> u32 {
        for line in &self.server.lines()[self.lines_read..] {
            assert!(!line.contains("panicked") && !line.contains("cannot"), "the server: {line}");
            self.saves += u32::from(line.starts_with("saved "));
            self.lines_read += 1;
        }
        self.saves
    }

    /// With a `lead`, it is told to save that long before it dies.
    pub(crate) fn kill_and_restart(&mut self, lead: Option<Duration>) {
        if let Some(lead) = lead {
            self.server.type_line("save");
            thread::sleep(lead);
        }
        self.server.kill();
        let left = self.hash_of_the_save();
        (self.server, self.lines_read) = (launch(&self.data, &self.address.to_string()), 0);
        // No guest has had a frame since, so time has stood still.
        self.server.type_line("save");
        self.server.wait_for("saved ");
        assert_eq!(self.hash_of_the_save(), left, "the restart changed the world");
    }

    fn hash_of_the_save(&self) -> u64 {
        let save = fs::read(self.data.path().join("saves/yard.world")).expect("a save");
        let mut server = Game::new(1).server;
        server.restore(&save).expect("a whole save");
        server.world().hash()
    }
}
