//! The server's archive, its systemd unit and its container file. No test may start a service or
//! a container, so each runs the command that the file gives.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tests::{Namespace, Process, repository, run};

use crate::archive::Archive;
use crate::{monitor, turn};

const UNIT: &str = "crateyard@.service";

/// What follows `start`, on each line that has it.
fn values<'a>(file: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    file.lines().filter_map(move |line| line.strip_prefix(start))
}

fn listening(command: Command) -> Process {
    let mut server = Process::spawn("the server", command);
    server.wait_for("listening on");
    server
}

fn stop_and_find(mut server: Process, save: &Path) {
    server.signal("TERM");
    assert!(server.wait_for_exit().success() && save.is_file());
}

#[test]
fn the_unit_is_sound_and_gives_each_world_its_port_and_folder() {
    let (_turn, network, state) = (turn(), Namespace::new(), TempDir::new().unwrap());
    let archive = Archive::unpack("server");
    assert_eq!(archive.files(), ["crateyard-server", UNIT]);
    archive.assert_credits(&["mio", "snow"], &["sdl2", "glow", "zopfli"]);
    let installed = |line: &str| {
        let mut command = network.command("unshare");
        let script = format!(r#"mount --bind "$0" /usr/local/bin; exec {line}"#);
        command.args(["--mount", "sh", "-ec", &script]).arg(&archive.inside);
        command
    };

    // It only warns of a setting that it does not know.
    let verify = format!("systemd-analyze verify /usr/local/bin/{UNIT} 2>&1");
    let remarks = run(&mut installed(&verify));
    assert!(!remarks.contains("crateyard"), "{remarks}");

    let unit = archive.text(UNIT);
    let [line, folder] =
        ["ExecStart=", "StateDirectory="].map(|key| values(&unit, key).next().unwrap());
    let worlds = ["27015", "27016"].map(|port| {
        let line = line.replace("%S", state.path().to_str().unwrap()).replace("%i", port);
        (port, listening(installed(&line)))
    });
    for (port, server) in worlds {
        assert!(monitor(&network, &format!("127.0.0.1:{port}")).contains("|yard|"));
        let folder = state.path().join(folder.replace("%i", port));
        stop_and_find(server, &folder.join("saves/yard.world"));
    }
}

#[test]
fn the_containers_files_run_with_only_the_c_library_and_its_health_check_tells() {
    let (_turn, network, root) = (turn(), Namespace::new(), TempDir::new().unwrap());
    let archive = Archive::unpack("server");
    let file = fs::read_to_string(repository().join("packaging/Containerfile")).unwrap();
    let inside = |path: &str| root.path().join(path.trim_start_matches('/'));
    let copy = |from: &Path, to: &str| {
        fs::create_dir_all(inside(to).parent().unwrap()).unwrap();
        run(Command::new("cp").arg("-RL").arg(from).arg(inside(to)));
    };
    for line in values(&file, "COPY --from=build /unpacked/") {
        let (from, to) = line.split_once(' ').unwrap();
        copy(&archive.inside.join(from), to);
    }
    let libraries = run(Command::new("ldd").arg(archive.inside.join("crateyard-server")));
    for library in libraries.split_whitespace().filter(|word| word.starts_with('/')) {
        let is_basic =
            ["/libc.", "/libm.", "/libgcc_s.", "/ld-"].iter().any(|it| library.contains(it));
        assert!(is_basic, "the base image may lack {library}");
        copy(Path::new(library), library);
    }

    let only = |start| values(&file, start).next().unwrap();
    let check = only("HEALTHCHECK ").split_once("CMD ").unwrap().1;
    let is_healthy = || network.command("sh").args(["-c", check]).status().unwrap().success();
    let (user, group) = only("USER ").split_once(':').unwrap();
    let mut command = network.command("unshare");
    command.args(["--map-user", user, "--map-group", group, "--root"]).arg(root.path());
    command.args(serde_json::from_str::<Vec<String>>(only("ENTRYPOINT ")).unwrap());

    let server = listening(command);
    assert!(is_healthy());
    stop_and_find(server, &inside(only("VOLUME ")).join("saves/yard.world"));
    assert!(!is_healthy());
}
