//! Runs a recorded game again and logs the hash that it ends with.
#![no_std]
#![no_main]

mod parcel;

use platform_wii::Console;

platform_wii::entry!(main);

fn main(_: Console) {
    let rerun = protocol::replay::rerun(parcel::parcel()).expect("a replay that runs");
    log::info!("ran {} steps to the hash {:016x}", rerun.steps, rerun.hash);
}
