//! On a heap that gives no large piece, as a console's with a map in play.

use std::alloc::System;

use cap::Cap;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

#[test]
fn a_list_that_would_exhaust_the_heap_is_refused_and_a_smaller_one_read() {
    let files = [20_000, 400_000].map(|count| postcard::to_allocvec(&vec![""; count]).unwrap());
    HEAP.set_limit(HEAP.allocated() + (5 << 20)).unwrap();
    let read =
        files.map(|file| bounded::from_bytes::<Vec<String>>(&file, 64 << 20).map(|it| it.len()));
    assert_eq!(read, [Some(20_000), None]);
}
