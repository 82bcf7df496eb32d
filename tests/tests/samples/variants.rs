//! A variant is sent and stored as its number, so none may move, or change its fields' length.

use std::fmt::Debug;

use protocol::{Change, Farewell, ToClient, ToServer};
use serde::{Serialize, de::DeserializeOwned};
use sim::*;

use crate::sample;

/// A line for each variant: its number, its name, and its bytes when every field is zero.
fn variants<T: Debug + Serialize + DeserializeOwned>() -> Vec<String> {
    let kind = std::any::type_name::<T>().rsplit(':').next().unwrap();
    let describe = |number: u8| {
        let variant: T = postcard::from_bytes(&[&[number], &[0; 200][..]].concat()).ok()?;
        let name =
            String::from_iter(format!("{variant:?}").chars().take_while(|it| it.is_alphanumeric()));
        Some(format!("{kind} {number} {name} {}", postcard::to_allocvec(&variant).ok()?.len()))
    };
    (0..0x80).filter_map(describe).collect()
}

#[test]
fn every_variant_of_version_1_keeps_its_number() {
    macro_rules! all {
        ($($kind:ty),*) => { [$(variants::<$kind>()),*].concat() };
    }
    let today = all!(
        ToServer,
        ToClient,
        Farewell,
        Change,
        Deed,
        Reply,
        Refusal,
        BlueprintError,
        CueKind,
        Form,
        Role,
        Keeper,
        CordStyle,
        Phase,
        Tactic,
        Watch,
        Difficulty,
        Command,
        asset::Lamp
    );
    let first = sample("variants-v1.txt", || (today.join("\n") + "\n").into());
    for line in str::from_utf8(&first).unwrap().lines() {
        assert!(today.iter().any(|it| it == line), "{line}");
    }
}

#[test]
fn a_message_is_newer_only_past_the_last_kind() {
    let first_newer = |is_newer: fn(&[u8]) -> bool| (0..=u8::MAX).position(|it| is_newer(&[it]));
    assert_eq!(first_newer(ToServer::is_newer), Some(variants::<ToServer>().len()));
    assert_eq!(first_newer(ToClient::is_newer), Some(variants::<ToClient>().len()));
}
