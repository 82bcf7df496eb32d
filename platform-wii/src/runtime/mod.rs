//! What a Rust program takes for granted, from the first instruction to the last.
#![allow(unsafe_code)]

mod arguments;
mod crash;
mod exception;
pub(crate) mod exit;
pub(crate) mod heap;
pub(crate) mod logger;
pub(crate) mod media;
pub(crate) mod stack;
mod start;
mod text;

core::arch::global_asm!(include_str!("copy.s"));
