//! Unpacks what lz-string makes in base 64, or for a URL.
//!
//! The crates that do so put no cap on their output, which can grow as the square of the input.

use std::ops::Range;

/// The UTF-16 code units that a link may unpack to. Real puzzles have a few thousand.
pub(super) const MOST_UNITS: usize = 4 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Damage {
    Cut,
    /// It showed after so many bytes.
    Corrupt(usize),
    TooLong,
}

/// The text that is all of `packed`. Servers merge `//` in a path, so if it is corrupt, the slashes
/// just before the damage are tried doubled.
pub(super) fn unpack_whole(packed: &[u8]) -> Result<String, Damage> {
    /// A lost slash shows within a few codes, and a real link has lost only a few.
    const SUSPECTS: usize = 4;
    const TRIES: usize = 48;
    let whole = |packed: &[u8]| {
        let (text, used) = unpack(packed)?;
        // A character of padding may come before the `=` signs.
        let goes_on = packed.iter().skip(used + 1).any(|&byte| byte != b'=');
        if goes_on { Err(Damage::Corrupt(used)) } else { Ok(text) }
    };
    let first = whole(packed);
    let Err(Damage::Corrupt(reached)) = first else { return first };
    let (mut best, mut reached, mut tries) = (packed.to_vec(), reached, 0..TRIES);
    loop {
        let (known, from) = (best.clone(), reached);
        let slashes = memchr::memrchr_iter(b'/', &known[..from.min(known.len())]).take(SUSPECTS);
        for (at, _) in slashes.zip(tries.by_ref()) {
            let doubled = [&known[..=at], &known[at..]].concat();
            match whole(&doubled) {
                Ok(text) => return Ok(text),
                Err(Damage::Corrupt(at)) if at > reached + 1 => (best, reached) = (doubled, at),
                Err(_) => {}
            }
        }
        if reached == from {
            return first;
        }
    }
}

/// The text that `packed` starts with, and how many bytes that takes up.
pub(super) fn unpack(packed: &[u8]) -> Result<(String, usize), Damage> {
    let mut bits = Bits { packed, read: 0 };
    // Each word of the dictionary is a stretch of the output. Codes 0 to 2 are commands.
    let (mut units, mut words) = (Vec::new(), vec![0..0; 3]);
    let mut last: Option<Range<usize>> = None;
    while units.len() <= MOST_UNITS {
        let start = units.len();
        // The last word and the first unit of this one make the next entry.
        let entry = last.map(|last| last.start..start + 1);
        match bits.take(words.len().ilog2() + 1)? {
            is_wide @ (0 | 1) => {
                units.push(bits.take(8 << is_wide)? as u16);
                words.push(start..start + 1);
            }
            2 => return Ok((String::from_utf16_lossy(&units), bits.read.div_ceil(6))),
            code => {
                let word = words.get(code).or(entry.as_ref().filter(|_| code == words.len()));
                word.ok_or(Damage::Corrupt(bits.read / 6))?
                    .clone()
                    .for_each(|at| units.push(units[at]));
            }
        }
        words.extend(entry);
        last = Some(start..units.len());
    }
    Err(Damage::TooLong)
}

struct Bits<'a> {
    packed: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    /// A number of so many bits, the lowest first.
    fn take(&mut self, count: u32) -> Result<usize, Damage> {
        (0..count).try_fold(0, |number, place| {
            let digit = match *self.packed.get(self.read / 6).ok_or(Damage::Cut)? {
                byte @ b'A'..=b'Z' => byte - b'A',
                byte @ b'a'..=b'z' => byte - b'a' + 26,
                byte @ b'0'..=b'9' => byte - b'0' + 52,
                // Whatever reads a link as a form makes a space of each `+`.
                b'+' | b' ' => 62,
                b'/' | b'-' => 63,
                _ => return Err(Damage::Corrupt(self.read / 6)),
            };
            let bit = digit >> (5 - self.read % 6) & 1;
            self.read += 1;
            Ok(number | usize::from(bit) << place)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_the_reference_and_notices_every_cut() {
        let (rng, symbols) =
            (&mut fastrand::Rng::with_seed(1), ['a', 'a', 'b', '{', 'é', '–', '🦊']);
        for len in 1..400 {
            let text: String = (0..len).map(|_| symbols[rng.usize(..1 + len % 7)]).collect();
            let packed = lz_str::compress_to_base64(&text).into_bytes();
            let (unpacked, used) = unpack(&packed).unwrap();
            assert_eq!(unpacked, text);
            assert_eq!(unpack(&packed[..rng.usize(..used)]), Err(Damage::Cut));
        }
    }

    #[test]
    fn a_bomb_is_refused() {
        let packed = lz_str::compress_to_base64(&" ".repeat(MOST_UNITS + 1));
        assert_eq!(unpack(packed.as_bytes()), Err(Damage::TooLong));
    }
}
