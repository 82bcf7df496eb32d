//! An input is a list of pieces with a mark between them. Unlike a length in front, that survives
//! the fuzzer's insertions, and leaves text readable.

const MARK: &[u8] = b"\n~~\n";

pub(crate) fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part)
}

pub(crate) fn pieces(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = find(bytes, MARK);
        rest = end.map(|end| &bytes[end + MARK.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

pub(crate) fn joined(pieces: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    Vec::from_iter(pieces).join(MARK)
}

/// Pieces whose first byte says what they are.
pub(crate) fn records(input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    pieces(input).filter_map(|piece| piece.split_first().map(|(&kind, body)| (kind, body)))
}

pub(crate) fn record(kind: u8, body: impl AsRef<[u8]>) -> Vec<u8> {
    [&[kind], body.as_ref()].concat()
}

pub(crate) fn cut(bytes: &[u8], most: usize) -> &[u8] {
    &bytes[..bytes.len().min(most)]
}

/// Copies as much as both have room for.
pub(crate) fn fill(place: &mut [u8], bytes: &[u8]) -> usize {
    vfs::copy_range(bytes, 0, place)
}

pub(crate) fn without_trailing(mut bytes: &[u8], filler: u8) -> &[u8] {
    while let Some(shorter) = bytes.strip_suffix(&[filler]) {
        bytes = shorter;
    }
    bytes
}
