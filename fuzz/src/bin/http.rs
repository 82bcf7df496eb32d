#![no_main]
fuzz::program!(HTTP);
