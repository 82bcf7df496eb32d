#![no_main]
fuzz::program!(SAVES);
