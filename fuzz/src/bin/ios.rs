#![no_main]
fuzz::program!(IOS);
