//! The maker's command line. Each subcommand is a module with its `Arguments` and a `run`.

mod card;
mod check;
mod cook;
mod inspect;
mod pack;
mod replay;
mod send;
mod sim;

use std::process::ExitCode;

use clap::Parser;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Tools for people who make things for Crateyard.
#[derive(Parser)]
#[command(version)]
enum Command {
    Inspect(inspect::Arguments),
    Cook(cook::Arguments),
    Pack(pack::Arguments),
    Check(check::Arguments),
    Sim(sim::Arguments),
    Replay(replay::Arguments),
    Card(card::Arguments),
    Send(send::Arguments),
}

fn main() -> ExitCode {
    let command = Command::try_parse().unwrap_or_else(|error| {
        let _ = error.print();
        #[cfg(windows)]
        dedicated::windows::keep_own_console_open();
        std::process::exit(error.exit_code())
    });
    let outcome = match command {
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Cook(arguments) => cook::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Sim(arguments) => sim::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Card(arguments) => card::run(&arguments),
        Command::Send(arguments) => send::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("yard: {error}");
            ExitCode::FAILURE
        }
    }
}
