#![no_main]
fuzz::program!(BLUETOOTH);
