//! Stands between a deserializer and the types that it fills, and charges for each entry of a list.
//!
//! Serde hands control back and forth through seven traits. [`Guarded`] wraps whichever is passed
//! on, so that it is still in between when the next list begins.

use core::cell::Cell;
use core::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// The bytes of memory that entries of lists and maps may take. Text is not counted, since it
/// takes no more than it did in the input.
pub struct Room {
    most: usize,
    taken: Cell<usize>,
    /// Past this, the heap is asked whether it has more.
    trusted: Cell<usize>,
}

impl Room {
    pub fn new(bytes: usize) -> Self {
        Self::trusting(bytes, bytes)
    }

    /// For where the heap may have less than `most`, as a console's does.
    pub(crate) fn trusting(trusted: usize, most: usize) -> Self {
        Self { most, taken: Cell::new(0), trusted: Cell::new(trusted.min(most)) }
    }

    /// For formats that do not describe themselves, such as postcard.
    pub fn guard<'de, D: Deserializer<'de>>(
        &self,
        source: D,
    ) -> impl Deserializer<'de, Error = D::Error> {
        self.around(source)
    }

    fn around<T>(&self, inner: T) -> Guarded<'_, T> {
        Guarded { inner, room: self, is_list: false }
    }

    fn around_list<T>(&self, inner: T) -> Guarded<'_, T> {
        Guarded { inner, room: self, is_list: true }
    }

    fn take<E: Error>(&self, bytes: usize) -> Result<(), E> {
        self.taken.update(|taken| taken + bytes.max(1));
        let fits = self.taken.get() <= self.trusted.get() || self.trust_more();
        fits.then_some(()).ok_or_else(|| E::custom("its lists take too much memory"))
    }

    #[cold]
    fn trust_more(&self) -> bool {
        const STRIDE: usize = 64 << 10;
        let taken = self.taken.get();
        self.trusted.set((taken + STRIDE).min(self.most));
        // All of it may be one list, which doubles when it is full.
        taken <= self.most && crate::has_free([2 * (taken + STRIDE)])
    }
}

struct Guarded<'a, T> {
    inner: T,
    room: &'a Room,
    /// The fields of a struct or a tuple come as a sequence too, and take no memory of their own.
    is_list: bool,
}

macro_rules! pass_on {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method(visitor)
        }
    )*};
}

macro_rules! guard {
    ($($method:ident($($name:ident: $type:ty),*) by $around:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$method($($name,)* self.room.$around(visitor))
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Guarded<'_, D> {
    type Error = D::Error;

    pass_on! {
        deserialize_bool deserialize_char deserialize_f32 deserialize_f64 deserialize_unit
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
        deserialize_identifier deserialize_any deserialize_ignored_any
    }

    guard! {
        deserialize_seq() by around_list;
        deserialize_map() by around_list;
        deserialize_option() by around;
        deserialize_tuple(length: usize) by around;
        deserialize_unit_struct(name: &'static str) by around;
        deserialize_newtype_struct(name: &'static str) by around;
        deserialize_tuple_struct(name: &'static str, length: usize) by around;
        deserialize_struct(name: &'static str, fields: Names) by around;
        deserialize_enum(name: &'static str, variants: Names) by around;
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Guarded<'_, V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(formatter)
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_unit()
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.room.around(source))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.room.around(source))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(Guarded { inner: entries, room: self.room, is_list: self.is_list })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.room.around_list(entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.room.around(variant))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Guarded<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.room.around(source))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Guarded<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let entry = self.inner.next_element_seed(self.room.around(seed))?;
        if self.is_list && entry.is_some() {
            self.room.take(size_of::<S::Value>())?;
        }
        Ok(entry)
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Guarded<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let key = self.inner.next_key_seed(self.room.around(seed))?;
        key.map(|key| self.room.take(size_of::<S::Value>()).map(|()| key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.room.take(size_of::<S::Value>())?;
        self.inner.next_value_seed(self.room.around(seed))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Guarded<'a, A> {
    type Error = A::Error;
    type Variant = Guarded<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.inner.variant_seed(seed)?;
        Ok((name, self.room.around(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Guarded<'_, A> {
    type Error = A::Error;

    guard! {
        tuple_variant(length: usize) by around;
        struct_variant(fields: Names) by around;
    }

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.room.around(seed))
    }
}
