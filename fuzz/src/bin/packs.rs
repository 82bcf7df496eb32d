#![no_main]
fuzz::program!(PACKS);
