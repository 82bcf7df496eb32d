//! Gives one of `harness`'s targets to libFuzzer. `docs/fuzzing.md` is the manual.

use std::path::Path;

/// Into the folder that `cargo fuzz run` starts from.
pub fn sow(target: &harness::Target) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target.name);
    target.write_seeds(&corpus).unwrap_or_else(|error| panic!("{}: {error}", corpus.display()));
}

#[macro_export]
macro_rules! program {
    ($target:ident) => {
        use harness::targets::$target;

        libfuzzer_sys::fuzz_target!(init: fuzz::sow(&$target), |input: &[u8]| {
            // A refusal is no fault.
            _ = $target.feed(input);
        });
    };
}
