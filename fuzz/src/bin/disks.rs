#![no_main]
fuzz::program!(DISKS);
