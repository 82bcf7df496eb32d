#![no_main]
fuzz::program!(POSES);
