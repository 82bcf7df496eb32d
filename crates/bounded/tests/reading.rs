use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

type Wide = Option<[u64; 16]>;
const WIDE: usize = size_of::<Wide>();

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Wrapped(Vec<Wide>);

/// A list in each place that serde can have one.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Place {
    Newtype(Wrapped),
    Tuple(u8, (char, Vec<Wide>)),
    Struct { name: String, list: Option<Vec<Wide>> },
    Nested(Vec<Vec<Wide>>),
    Map(BTreeMap<u8, Vec<Wide>>),
}

#[test]
fn a_list_is_charged_its_memory_wherever_it_stands() {
    let (list, empty) = (|| vec![None; 100], size_of::<Vec<Wide>>());
    for (place, memory) in [
        (Place::Newtype(Wrapped(list())), 100 * WIDE),
        (Place::Tuple(1, ('é', list())), 100 * WIDE),
        (Place::Struct { name: "free".into(), list: Some(list()) }, 100 * WIDE),
        (Place::Nested(vec![list(), list()]), 2 * (empty + 100 * WIDE)),
        (Place::Map([(1, list()), (2, list())].into()), 2 * (1 + empty + 100 * WIDE)),
    ] {
        let bytes = [postcard::to_allocvec(&place).unwrap(), vec![7]].concat();
        assert_eq!(bounded::from_bytes::<Place>(&bytes, memory - 1), None, "{place:?}");
        assert_eq!(bounded::take_from_bytes(&bytes, memory), Some((place, &[7][..])));
    }
}

#[test]
fn a_list_of_nothing_does_not_go_on_for_ever() {
    let bytes = postcard::to_allocvec(&u64::MAX).unwrap();
    assert_eq!(bounded::from_bytes::<Vec<()>>(&bytes, 1000), None);
}

#[test]
fn a_list_may_be_full_but_no_more() {
    let read = |count| {
        let bytes = postcard::to_allocvec(&vec![1_u8; count]).unwrap();
        bounded::at_most::<_, u8, 3>(&mut postcard::Deserializer::from_bytes(&bytes)).ok()
    };
    assert_eq!((read(3), read(4)), (Some(vec![1; 3]), None));
}
