//! Links to puzzles: where they stand in a text, and what they hold.

use std::ops::Range;

use bstr::ByteSlice;
use percent_encoding::percent_decode;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::limits::SMALLEST_SIDE;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::value::Value;
use crate::fpuzzles::lz::{self, Damage};
use crate::fpuzzles::{dialect, saved};
use crate::syntax::parser::Parser;

const CRACKING: &str = "crackingthecryptic.com";
const SUDOKU_MAKER: &str = "sudokumaker.app";
/// With their subdomains.
const HOSTS: [&str; 7] =
    ["f-puzzles.com", "sudokupad.app", CRACKING, SUDOKU_MAKER, "tinyurl.com", PENPA, PUZZ_LINK];
/// This one is a folder, which many hosts have.
const PENPA: &str = "penpa-edit";
const PUZZ_LINK: &str = "puzz.link";
/// How the id of an f-puzzles puzzle starts at SudokuPad, the longer way first.
const PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];
/// How an id in SudokuPad's own form starts.
const DRAWN_PREFIXES: [&str; 2] = ["scl", "ctc"];
/// What a JSON object starts with, once it is packed.
const PACKED_OBJECT: &[u8] = b"N4";
/// What one starts with whose first key is `size` or `formatVersion`, as the apps write them.
const PACKED_PUZZLES: [&[u8]; 2] = [b"N4IgzglgXgpiB", b"N4IgZg9gTgtghgFwGoFMoGcCWEB2"];
/// An id that is longer has its puzzle in it. Even an empty 4×4 board takes more.
const LONGEST_ID: usize = 60;

/// What a link holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// A puzzle, packed.
    Whole(Vec<u8>),
    /// A puzzle in the form of this name.
    Other(&'static str),
    ShortId,
}

impl Link {
    /// The link that `text` is, but for white space.
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii();
        let (range, link) = text.first()?.is_ascii_alphabetic().then(|| all(text).next())??;
        (range.len() == text.len()).then_some(link)
    }

    /// The link in `text`, whose `host` is followed by `rest`. `None` if it names no puzzle.
    fn at(host: &str, rest: &[u8]) -> Option<Self> {
        // SudokuPad encodes some links twice.
        let rest: Vec<u8> = percent_decode(&Vec::from_iter(percent_decode(rest))).collect();
        match host {
            PENPA => return rest.contains_str("&p=").then_some(Self::Other("Penpa's form")),
            PUZZ_LINK => {
                return rest.contains_str("?sudoku/").then_some(Self::Other("puzz.link's form"));
            }
            _ => {}
        }
        let rest = rest.split_str("#").next()?;
        let (path, query) = rest.split_at(rest.find_byteset("?&").unwrap_or(rest.len()));
        let under = |key: &str| {
            query
                .split(|byte| b"?&".contains(byte))
                .find_map(|part| part.strip_prefix(key.as_bytes()))
        };
        if let Some(packed) = under("load=") {
            return Some(Self::Whole(packed.into()));
        }
        // That site's other pages are no puzzles.
        let is_app = host != CRACKING || path.starts_with(b"/sudoku/") || path.len() > LONGEST_ID;
        let path = path.strip_prefix(b"/sudoku/").or(path.strip_prefix(b"/")).unwrap_or(path);
        let path = if is_app { path } else { b"" };
        let id = under("puzzleid=").or(under("puzzle=")).or(under("id=")).unwrap_or(path);
        let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
        let after = |prefixes: [&str; 2]| {
            prefixes.iter().find_map(|prefix| id.strip_prefix(prefix.as_bytes()))
        };
        let packed = after(PREFIXES).or(after(DRAWN_PREFIXES).filter(|_| id.len() > LONGEST_ID));
        Some(match (packed, id) {
            // A board in a query is read as any other is.
            _ if id.is_empty() || (id.len() >= SMALLEST_SIDE.pow(2) && id.iter().all(is_cell)) => {
                return None;
            }
            (Some(packed), _) => Self::Whole(packed.into()),
            _ if host == SUDOKU_MAKER && id.starts_with(PACKED_OBJECT) => Self::Whole(id.into()),
            _ if id.len() <= LONGEST_ID => Self::ShortId,

            _ => Self::Other("one of SudokuPad's other forms"),
        })
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Whole(_))
    }

    /// The puzzle, all of which is reported at `pos`.
    pub fn read(&self, pos: Pos, options: &Options) -> Result<RawBoard, Fault> {
        let hint = Hint::action(
            "open the puzzle in the app that it was set in, and give its long link or its saved JSON: \
            in Sudoku Maker that is the address in the browser's bar, and in f-puzzles the link \
            under Export that is not shortened",
        );
        let fault = match self {
            Self::Whole(packed) => return unpack(packed, pos, options),
            Self::ShortId => Fault::new(
                pos,
                "this link is a short id, whose puzzle needs the network, and that is never used",
            ),
            Self::Other(form) => {
                Fault::unsettled(pos, format!("this link is in {form}, which is not read"))
            }
        };
        Err(fault.with_hint(hint))
    }
}

fn unpack(packed: &[u8], pos: Pos, options: &Options) -> Result<RawBoard, Fault> {
    let text = lz::unpack_whole(packed).map_err(|damage| match damage {
        Damage::Cut => Fault::new(pos, "this link is cut short"),
        Damage::Corrupt(_) => Fault::new(pos, "this link is damaged, and does not unpack"),
        Damage::TooLong => {
            let cap = lz::MOST_UNITS;
            Fault::fatal(pos, format!("a link unpacks to more than the cap of {cap} characters"))
        }
    })?;
    let json = dialect::to_json(&text);
    let mut parser = Parser::new(json.as_bytes(), pos);
    parser.is_one_line = true;
    let board = parser.value().and_then(|value| match parser.peek_value() {
        None => saved::read(&value, options),
        Some(_) => Err(Fault::new(pos, "expected one JSON value, found more")),
    });
    board.map(|board| board.pinned(pos)).map_err(|fault| fault.within("the link").pinned(pos))
}

/// Every link to a puzzle in `text`, with its place.
pub(crate) fn all(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Link)> {
    let (mut hosted, mut from) = (hosted(text).peekable(), 0);
    std::iter::from_fn(move || {
        let until = hosted.peek().map_or(text.len(), |(range, _)| range.start);
        let found = bare(&text[..until], from).or_else(|| hosted.next())?;
        from = found.0.end;
        Some(found)
    })
}

/// The links with a host that is known.
fn hosted(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Link)> {
    let mut from = 0;
    memchr::memchr3_iter(b'/', b'?', b'%', text).filter_map(move |at| {
        let before = text.get(from..at)?;
        let is_host = |host: &&str| {
            let start = before.len().checked_sub(host.len());
            start.is_some_and(|start| before[start..].eq_ignore_ascii_case(host.as_bytes()))
        };
        let host = HOSTS.into_iter().find(is_host)?;
        let start = from + start_of_link(before);
        let (end, link) = ending(text, at, |rest| Link::at(host, rest));
        from = end;
        Some((start..end, link?))
    })
}

/// The first id with a puzzle in it, `from` some place on. Data sets keep those with no host, and
/// links that are spelt in any other way have them too.
fn bare(text: &[u8], from: usize) -> Option<(Range<usize>, Link)> {
    memchr::memchr_iter(b'N', &text[from..]).map(|at| from + at).find_map(|at| {
        let (before, packed) = (&text[from..at], &text[at..]);
        packed.starts_with(PACKED_OBJECT).then_some(())?;
        let prefix =
            PREFIXES.iter().chain(&DRAWN_PREFIXES).find(|prefix| before.ends_with_str(prefix));
        let start = at
            - prefix
                .map(|it| it.len())
                .or(PACKED_PUZZLES.iter().find(|it| packed.starts_with(it)).map(|_| 0))?;
        let id = |rest: &[u8]| match prefix {
            Some(_) => Link::at("", rest),
            None => Link::at("", &[b"?load=", rest].concat()),
        };
        let (end, link) = ending(text, start, id);
        Some((start..end, link?))
    })
}

/// Where the scheme or the subdomain starts, in a `text` that ends with a host.
fn start_of_link(text: &[u8]) -> usize {
    let is_in_host = |byte: &&u8| byte.is_ascii_alphanumeric() || b".-%".contains(byte);
    let before = &text[..text.len() - text.iter().rev().take_while(is_in_host).count()];
    let lead =
        ["https://", "http://"].iter().find_map(|scheme| before.strip_suffix(scheme.as_bytes()));
    lead.unwrap_or(before).len()
}

/// Where the link ends that goes on at `rest` in `text`, and what `read` makes of that part.
fn ending(text: &[u8], rest: usize, read: impl Fn(&[u8]) -> Option<Link>) -> (usize, Option<Link>) {
    let word_end = |from: usize| {
        let is_in_link = |byte: &&u8| byte.is_ascii_alphanumeric() || b"/+=%?&#-_.~".contains(byte);
        let word = &text[from..from + text[from..].iter().take_while(is_in_link).count()];
        from + word.trim_end_with(|symbol| symbol == '.').len()
    };
    let end = word_end(rest);
    let link = read(&text[rest..end]);
    // If spaces have taken the place of each `+`, only unpacking shows where the link ends.
    if let Some(Link::Whole(packed)) = &link
        && text.get(end) == Some(&b' ')
        && !packed.contains(&b'+')
        && text[..end].ends_with(packed)
        && let Ok((_, used)) = lz::unpack(&text[end - packed.len()..])
        && used > packed.len()
    {
        let end = word_end(end - packed.len() + used);
        return (end, read(&text[rest..end]));
    }
    (end, link)
}

/// Whether `value` is a link to a puzzle, of any kind.
pub(crate) fn is_link(value: &Value) -> bool {
    value.as_text().and_then(Link::of).is_some()
}

/// Whether `value` is a link with a whole puzzle in it, or one that an app has saved.
pub(crate) fn is_puzzle(value: &Value) -> bool {
    saved::is_puzzle(value)
        || value.as_text().and_then(Link::of).is_some_and(|link| link.is_whole())
}

/// Whether `text` has a link with a whole puzzle in it.
pub(crate) fn has_whole(text: &[u8]) -> bool {
    all(text).any(|(_, link)| link.is_whole())
}
