//! Drawing order, as one number for each object.
//!
//! ```text
//!          63..59  58..47    46..35  34..20      19..0
//! solid    layer   material  mesh    depth       arrival
//! blended  layer   0         0       far - depth arrival
//! others   layer   0         0       0           arrival
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use draw::Object;

use crate::camera::FAR;

const ARRIVAL_BITS: u32 = 20;
const LAYER_SHIFT: u32 = 59;
const GROWTH: usize = 512;
const DEEPEST: u16 = (1 << 15) - 1;

/// In drawing order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Opaque,
    /// In the order that they came, which is the order that they lie in.
    Decal,
    /// After the opaque, because a cutout turns off GX's early depth test.
    Cutout,
    Outline,
    /// After all that is solid, so that only its visible pixels are shaded.
    Sky,
    Blob,
    Blended,
    /// Not in the view, but in the map of the view's shadow of this number.
    Caster(u8),
    BakedCaster(u8),
}

impl Layer {
    fn rank(self) -> u8 {
        match self {
            Self::Opaque => 0,
            Self::Decal => 1,
            Self::Cutout => 2,
            Self::Outline => 3,
            Self::Sky => 4,
            Self::Blob => 5,
            Self::Blended => 6,
            Self::Caster(shadow) => 8 + 2 * shadow,
            Self::BakedCaster(shadow) => 9 + 2 * shadow,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Queue {
    keys: Vec<u64>,
    objects: Vec<Object>,
    /// Where the last flush began in its list.
    first: usize,
}

impl Queue {
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
        self.objects.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, layer: Layer, depth: f32, object: &Object) {
        let arrival = self.objects.len() as u64;
        if arrival >> ARRIVAL_BITS != 0 {
            return;
        }
        if self.objects.len() == self.objects.capacity() {
            self.grow();
        }
        let depth = ((depth * (f32::from(DEEPEST) / FAR)) as u16).min(DEEPEST);
        let order = match layer {
            Layer::Blended => u64::from(DEEPEST - depth),
            Layer::Decal | Layer::Sky | Layer::Blob => 0,
            _ => {
                u64::from(object.material.0) << 27
                    | u64::from(object.mesh.0) << 15
                    | u64::from(depth)
            }
        };
        self.keys.push(u64::from(layer.rank()) << LAYER_SHIFT | order << ARRIVAL_BITS | arrival);
        // `push` would copy it to the stack first.
        self.objects.extend_from_slice(core::slice::from_ref(object));
    }

    /// By less than double, since a crowd's objects take a console's last megabyte.
    #[cold]
    fn grow(&mut self) {
        self.objects.reserve_exact(GROWTH);
        self.keys.reserve_exact(GROWTH);
    }

    /// Appends everything to `objects`, in order.
    pub(crate) fn flush(&mut self, objects: &mut Vec<Object>) {
        self.keys.sort_unstable();
        self.first = objects.len();
        objects.reserve_exact(self.objects.capacity());
        let arrivals = self.keys.iter().map(|&key| key as usize & ((1 << ARRIVAL_BITS) - 1));
        objects.extend(arrivals.map(|arrival| self.objects[arrival]));
    }

    /// Where the last flush put the layers from one to another.
    pub(crate) fn flushed(&self, from: Layer, to: Layer) -> Range<usize> {
        let start = |rank: u8| {
            self.first + self.keys.partition_point(|key| key >> LAYER_SHIFT < u64::from(rank))
        };
        start(from.rank())..start(to.rank() + 1)
    }
}
