#![no_main]
fuzz::program!(PACKETS);
