#![no_main]
fuzz::program!(STUDIO);
