//! Which bytes are legal, in a form that vectors can test.

use crate::Encoding;

/// An [`Encoding`] as a table that fits one byte shuffle.
///
/// A byte's slot is `min(byte - base, 15)`, which puts the value v in slot v. Many bytes
/// share slot 15, so a byte is legal only if its slot holds that very byte.
#[derive(Clone, Copy)]
pub(crate) struct Symbols {
    pub(super) base: u8,
    pub(super) legal: [u8; 16],
    pub(super) size: usize,
    pub(super) allow_blanks: bool,
}

impl Symbols {
    pub(crate) fn new(encoding: Encoding, size: usize, allow_blanks: bool) -> Self {
        let first = encoding.first();
        let base = first.wrapping_sub(1);
        let values = (0..size as u8).map(|offset| first.wrapping_add(offset));
        let blanks = encoding.blanks().into_iter().filter(|_| allow_blanks);
        // Unused slots hold `first`, which can only ever arrive at slot 1.
        let mut legal = [first; 16];
        for byte in values.chain(blanks) {
            legal[usize::from(byte.wrapping_sub(base).min(15))] = byte;
        }
        Self { base, legal, size, allow_blanks }
    }
}
