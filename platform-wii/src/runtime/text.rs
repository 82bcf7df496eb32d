use core::fmt::{self, Write};

/// Text that is cut short where it does not fit. The heap may be what failed.
#[derive(Clone, Default)]
pub(super) struct Text<const BYTES: usize>(pub(super) heapless::String<BYTES>);

impl<const BYTES: usize> Write for Text<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(|character| _ = self.0.push(character));
        Ok(())
    }
}
