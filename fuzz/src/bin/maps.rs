#![no_main]
fuzz::program!(MAPS);
