#![no_main]
fuzz::program!(SETTINGS);
