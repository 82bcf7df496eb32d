#![no_main]
fuzz::program!(CARDS);
