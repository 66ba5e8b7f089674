//! Lines of text. They end with LF, CRLF or CR, in any mix.

use memchr::{memchr_iter, memchr2, memrchr2};

/// The length of the first line of `bytes`, without and with its line end.
#[inline]
pub(crate) fn first_line(bytes: &[u8]) -> (usize, usize) {
    match memchr2(b'\n', b'\r', bytes) {
        Some(end) => (end, end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"))),
        None => (bytes.len(), bytes.len()),
    }
}

pub(crate) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (len, next) = first_line(bytes);
        let line = &bytes[..len];
        bytes = &bytes[next..];
        (next > 0).then_some(line)
    })
}

/// The lines of `bytes` that are not empty or a comment, without the spaces around them.
pub(crate) fn content_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(bytes).map(<[u8]>::trim_ascii).filter(|line| !matches!(line, [] | [b'#', ..]))
}

/// The lines of `bytes` from last to first, each with its offset.
pub(crate) fn lines_backwards(mut bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let text = match bytes {
            [] => return None,
            [text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] | text => text,
        };
        let start = memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
        bytes = &text[..start];
        Some((start, &text[start..]))
    })
}

pub(crate) fn count_line_ends(bytes: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The length of the lines of `bytes` that are certainly complete.
pub(crate) fn whole_lines(bytes: &[u8]) -> usize {
    // A final CR may be the first half of a CRLF.
    let certain = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    memrchr2(b'\n', b'\r', certain).map_or(0, |end| end + 1)
}
