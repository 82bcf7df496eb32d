#![no_main]
fuzz::program!(SKELETONS);
