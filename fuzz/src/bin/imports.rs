#![no_main]
fuzz::program!(IMPORTS);
