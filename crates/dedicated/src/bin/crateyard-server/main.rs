//! `crateyard-server`: one world on one port, with its media, a console and a data folder.

mod access_file;
mod data;
mod flags;
mod keeper;
mod media;
mod options;
mod orders;
mod scribe;

use std::io::{self, Write, stdout};
use std::net::SocketAddr;
use std::process::ExitCode;

use dedicated::{Clock, Socket, Waiter, address_for_friends};
use net::{Entropy, MILLISECOND, Micros};
use server::{Server, Settings};

use data::{Data, about};
use flags::Flags;
use keeper::Keeper;
use media::Media;
use options::Options;
use orders::{Order, Orders};

/// How soon the worker is asked again for what it is loading.
const LOADING_NAP: Micros = 20 * MILLISECOND;

fn main() -> ExitCode {
    dedicated::log_to_stderr();
    #[cfg(windows)]
    dedicated::windows::keep_time();
    match dedicated::read_flags().and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("crateyard-server: {}", error.replace(char::is_control, "?"));
            #[cfg(windows)]
            dedicated::windows::keep_own_console_open();
            ExitCode::FAILURE
        }
    }
}

fn run(mut flags: Flags) -> Result<(), String> {
    let data = Data::open(flags.data.take())?;
    let settings = data::read(&data.settings(), config::MAX_BYTES)?.unwrap_or_default();
    let options = flags.over(&data.settings(), &settings)?;
    let (mut server, mut media) = open_world(&options, &data)?;

    let cannot_listen = |error: io::Error| {
        let is_taken = error.kind() == io::ErrorKind::AddrInUse;
        let cure = if is_taken { "; --bind chooses another port" } else { "" };
        format!("cannot listen on {}: {error}{cure}", options.bind)
    };
    let mut socket = listen(options.bind, &mut media).map_err(cannot_listen)?;
    let mut waiter = Waiter::new().map_err(cannot_listen)?;
    waiter.watch(&mut socket).map_err(cannot_listen)?;
    let orders = Orders::listen(waiter.nudger())?;
    let mut keeper = Keeper::new(data, &options, &mut server)?;
    let address = socket.address().map_err(cannot_listen)?;
    print(&format!("listening on {address}; players join at {}", address_for_friends(address)));

    let clock = Clock::start();
    loop {
        let next = clock.poll(&mut server, &mut socket);
        let order = orders.next();
        match &order {
            Some(Order::Line(line)) => obey(&mut server, line),
            Some(Order::Stop) => break,
            None => {}
        }
        media.supply(clock.now(), &mut server);
        let mut chores = server.take_chores();
        chores.load_map.take().into_iter().for_each(|map| media.load_map(map));
        keeper.keep(clock.now(), &mut server, chores);
        if order.is_none() {
            let longest = if media.is_busy() { LOADING_NAP } else { Micros::MAX };
            waiter.wait(longest.min(next - clock.now()), Some(&socket));
        }
    }
    server.stop(clock.now(), &mut socket);
    keeper.finish(&mut server)
}

/// The game's socket, with the media served on the same number.
fn listen(bind: SocketAddr, media: &mut Media) -> io::Result<Socket> {
    // The port that the system picks for UDP may be taken for TCP.
    let mut tries = if bind.port() == 0 { 16 } else { 1 };
    loop {
        let socket = Socket::bind(bind)?;
        tries -= 1;
        match media.serve(socket.address()?) {
            Ok(()) => return Ok(socket),
            Err(error) if tries == 0 => return Err(io::Error::other(format!("for TCP, {error}"))),
            Err(_) => {}
        }
    }
}

/// The saved world if there is one, or else a new one.
fn open_world(options: &Options, data: &Data) -> Result<(Server, Media), String> {
    let maps = options.map.clone().map_or_else(|| data.saved_maps(), |map| vec![map]);
    let (media, beginning) = Media::load(options, maps)?;
    let settings = Settings { offer: media.offer(), ..options.settings.clone() };
    let entropy = Entropy::new(&dedicated::system_entropy()?);
    let mut server = Server::with_world(settings, media.stock().pack.clone(), beginning, entropy);

    let path = data.save_of(server.world().map());
    if let Some(save) = data::read(&path, server::MAX_SAVE_BYTES)? {
        let advice =
            |error| about(&path, format_args!("{error}; move the file away to start afresh"));
        server.restore(&save).map_err(advice)?;
        log::info!("restored {}", path.display());
    }
    if let Some(file) = data::read(&data.access(), access_file::MAX_BYTES)? {
        let named = |problem| format!("{}, {problem}", data.access().display());
        server.set_access(access_file::read(&file).map_err(named)?);
    }
    let Settings { name, password, .. } = &options.settings;
    let (map, lock) = (server.world().map(), if password.is_empty() { "no" } else { "a" });
    log::info!("\"{name}\" plays {map}, with {lock} password; type help for its commands");
    log::info!("the settings are in {}; restart after changing them", data.settings().display());
    Ok((server, media))
}

fn obey(server: &mut Server, line: &str) {
    match server.execute(line) {
        Ok(reply) => reply.iter().for_each(|line| print(line)),
        Err(problem) => log::warn!("{problem}"),
    }
    if line.trim().eq_ignore_ascii_case("help") {
        print("stop                save and stop the server");
        print("The name, the password and other settings are in server.txt.");
    }
}

/// Unlike `println!`, it survives a reader that has gone.
fn print(line: &str) {
    let _ = writeln!(stdout(), "{line}");
}
