#![no_main]
fuzz::program!(REPLAYS);
