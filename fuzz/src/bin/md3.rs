#![no_main]
fuzz::program!(MD3);
