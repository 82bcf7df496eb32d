//! Reads what a map says of a controller. The cooker reads it the same way, to name a wrong line.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use asset::{Color, Map, Marker};

use crate::Error;
use crate::controller::Species;
use crate::rule::night;

pub(crate) struct Parameters<'a> {
    pub(crate) marker: &'a Marker,
    asked: Vec<&'static str>,
}

pub(crate) type Reader<T> = fn(&mut Parameters) -> Result<T, String>;

impl<'a> Parameters<'a> {
    /// A parameter that `reader` does not ask for is a mistake.
    pub(crate) fn read<T>(marker: &'a Marker, reader: Reader<T>) -> Result<T, String> {
        let mut parameters = Self { marker, asked: Vec::new() };
        let read = reader(&mut parameters)?;
        let mut keys = marker.parameters.iter().map(|(key, _)| key.as_str());
        match keys.find(|key| !parameters.asked.contains(key)) {
            Some(key) => Err(format!("the controller {} takes no {key:?}", marker.kind)),
            None => Ok(read),
        }
    }

    /// Each of a map's controllers of one kind, of which it may have the `most`.
    pub(crate) fn read_all<T>(
        map: &'a Map,
        (kind, most): (&'static str, usize),
        reader: Reader<T>,
    ) -> Result<Vec<T>, Error> {
        let markers = map.markers.iter().filter(|marker| marker.kind == kind);
        if markers.clone().count() > most {
            return Err(Error::TooMany { kind, most });
        }
        markers.map(|marker| Self::read(marker, reader).map_err(Error::Controller)).collect()
    }

    pub(crate) fn text(&mut self, key: &'static str) -> Option<String> {
        self.asked.push(key);
        self.marker.text(key).map(str::to_lowercase)
    }

    pub(crate) fn needed_text(&mut self, key: &'static str) -> Result<String, String> {
        self.text(key).ok_or_else(|| format!("it needs \"{key}\""))
    }

    pub(crate) fn number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f32>,
        usual: f32,
    ) -> Result<f32, String> {
        let wrong = || format!("\"{key}\" is a number from {} to {}", range.start(), range.end());
        let given = self.marker.numbers(key).map(|[it]| it).filter(|it| range.contains(it));
        self.text(key).map_or(Ok(usual), |_| given.ok_or_else(wrong))
    }

    pub(crate) fn paint(&mut self) -> Result<Color, String> {
        match (self.text("paint"), self.marker.colors("paint").as_deref()) {
            (None, _) => Ok(Color::WHITE),
            (_, Some(&[paint])) => Ok(paint),
            _ => Err("\"paint\" is red, green and blue from 0 to 255".into()),
        }
    }
}

/// What is wrong with a controller, if it is of a kind that has parameters here.
pub fn check_controller(marker: &Marker) -> Result<(), String> {
    match marker.kind.as_str() {
        Species::KIND => Parameters::read(marker, Species::read).map(drop),
        _ => night::check_controller(marker),
    }
}
