#![no_main]
fuzz::program!(SNAPSHOTS);
