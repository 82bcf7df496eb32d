//! Helps a PC to work ahead. In a large world its time goes on cache misses and on branches that
//! it guessed wrongly, not on arithmetic. Nothing here changes a result.

/// Whether the processor has hundreds of instructions under way at once. The consoles have a few,
/// so for them this help would only be more work.
pub(crate) const WORKS_AHEAD: bool = !cfg!(target_arch = "powerpc");

/// The most items that [`Picks`] can choose among.
pub(crate) const BATCH: usize = usize::BITS as usize;

/// How many items ahead of a loop to ask for, so that each has come by its turn.
pub(crate) const LEAD: usize = if WORKS_AHEAD { 6 } else { 0 };

/// Starts bringing `item`'s first cache line in, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(item);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Acts on the items that pass a test, whose answer the acts must not change for later items.
#[inline(always)]
pub(crate) fn for_each_picked<T>(
    items: &mut [T],
    test: impl Fn(&T) -> bool,
    mut act: impl FnMut(&mut T),
) {
    if !WORKS_AHEAD {
        return items.iter_mut().filter(|item| test(item)).for_each(act);
    }
    for batch in items.chunks_mut(BATCH) {
        Picks::new(batch, &test).for_each(|index| act(&mut batch[index]));
    }
}

/// The indices of the items in a batch that passed a test, found without a branch for each.
#[derive(Clone)]
pub(crate) struct Picks(usize);

impl Picks {
    #[inline(always)]
    pub(crate) fn new<T>(batch: &[T], test: impl Fn(&T) -> bool) -> Self {
        debug_assert!(batch.len() <= BATCH);
        if !WORKS_AHEAD {
            return Self(
                batch.iter().rev().fold(0, |bits, item| bits << 1 | usize::from(test(item))),
            );
        }
        // Forwards, so that the processor sees one stream through all the batches, and fetches it.
        let reversed = batch.iter().fold(0_usize, |bits, item| bits << 1 | usize::from(test(item)));
        Self(reversed.reverse_bits().unbounded_shr((BATCH - batch.len()) as u32))
    }

    #[inline(always)]
    pub(crate) fn except<T>(self, batch: &[T], test: impl Fn(&T) -> bool) -> Self {
        let all = self.0;
        Self(self.fold(all, |bits, index| bits ^ usize::from(test(&batch[index])) << index))
    }
}

impl Iterator for Picks {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let index = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            index as usize
        })
    }
}
