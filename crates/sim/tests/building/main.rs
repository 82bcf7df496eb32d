//! The sandbox, played by deeds and controls alone.

mod animals;
mod challenges;
mod copying;
mod creatures;
mod explosives;
mod grabber;
mod limits;
mod lot;
mod nights;
mod ready_made;
mod rights;
mod saving;
mod tools;
mod water;
