//! A parser for JSON, and for the literals of other languages that resemble it.
//!
//! A JSON library would give no position for each value, and would refuse pasted code: single
//! quotes, `None`, stray commas, braces as lists, and NumPy's rows with no commas at all.

use std::borrow::Cow;

use memchr::memmem;

use crate::base::error::{Fault, quote};
use crate::base::limits;
use crate::base::lines::first_line;
use crate::base::marks::{Mark, count_chars};
use crate::base::place::Pos;
use crate::base::symbol::{Symbol, number};
use crate::base::value::{Kind, Member, Value};
use crate::syntax::escapes::unescape_until;

/// No number is longer, so a longer word is text: a board without quotes.
pub(crate) const LONGEST_NUMBER: usize = 32;

pub(crate) struct Parser<'a> {
    text: &'a [u8],
    /// The bytes read so far.
    pub offset: usize,
    pub pos: Pos,
    /// The values read so far.
    pub values: usize,
    /// How many lists and objects are open.
    pub depth: usize,
    /// Whether the end of the text was met, so that more of it could change the result.
    pub ran_out: bool,
    /// The text of the comments so far, a line each.
    pub comments: Vec<u8>,
    /// Whether the text is known to have no line end, so that no string need be searched for one.
    pub is_one_line: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], pos: Pos) -> Self {
        Self {
            text,
            offset: 0,
            pos,
            values: 0,
            depth: 0,
            ran_out: false,
            comments: Vec::new(),
            is_one_line: false,
        }
    }

    /// The first byte of the next value at the top level, if there is one.
    pub fn peek_value(&mut self) -> Option<u8> {
        while self.eat(b',') || self.eat(b';') {}
        self.peek()
    }

    /// The next byte that is not white space or in a comment.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text[self.offset..] {
                [b' ' | b'\t', ..] => self.step(),
                [b'\n' | b'\r' | b'#' | b'/', ..] => self.skip_gap(),
                [byte, ..] => return Some(byte),
                [] => {
                    self.ran_out = true;
                    return None;
                }
            }
        }
    }

    /// Reads `byte`, if that comes next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.step();
        }
        is_next
    }

    pub fn expect(&mut self, byte: u8) -> Result<(), Fault> {
        if self.eat(byte) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn value(&mut self) -> Result<Value<'a>, Fault> {
        let (byte, pos) = (self.peek(), self.pos);
        self.values += 1;
        if self.values > limits::RECORD_VALUES {
            return Err(Fault::fatal(pos, limits::too_many_values()));
        }
        match byte {
            Some(mark @ (b'"' | b'\'')) => self.string(mark),
            Some(open @ (b'[' | b'{' | b'(')) => self.container(open),
            Some(byte) if is_in_word(byte) => self.word(),
            _ => Err(self.unexpected()),
        }
    }

    /// The name of a member, and the colon after it.
    pub fn key(&mut self) -> Result<Cow<'a, [u8]>, Fault> {
        let key = self.value()?;
        self.expect(b':').map(|()| name(key))
    }

    /// Reads what follows a member, and says whether that ends the object.
    pub fn ends_object(&mut self) -> Result<bool, Fault> {
        if self.peek() != Some(b'}') {
            self.expect(b',')?;
        }
        Ok(self.eat(b'}'))
    }

    /// Reads what follows a bracket or an item, and says whether the list ends with `close`.
    #[inline]
    pub fn ends_list(&mut self, close: u8) -> bool {
        self.eat(b',');
        self.eat(close)
    }

    /// Passes one ASCII character within a line.
    #[inline]
    fn step(&mut self) {
        self.offset += 1;
        self.pos.column += 1;
    }

    /// Passes a line end or a comment.
    fn skip_gap(&mut self) {
        let rest = &self.text[self.offset..];
        let len = match rest {
            [b'\r', b'\n', ..] => 2,
            [b'\n' | b'\r', ..] => 1,
            [b'/', b'*', inside @ ..] => match memmem::find(inside, b"*/") {
                Some(end) => self.comment(&inside[..end]) + "/**/".len(),
                None => rest.len(),
            },
            _ => self.comment(&rest[1..first_line(rest).0]) + 1,
        };
        self.pos = self.pos.after(&rest[..len]);
        self.offset += len;
    }

    fn comment(&mut self, text: &[u8]) -> usize {
        self.comments.extend(text.iter().chain(b"\n"));
        text.len()
    }

    fn unexpected(&self) -> Fault {
        let message = match self.text.get(self.offset) {
            Some(&byte) => format!("unexpected {}", quote([byte])),
            None => "the text ends inside a list, an object or a string".into(),
        };
        Fault::new(self.pos, message)
    }

    #[inline]
    fn word(&mut self) -> Result<Value<'a>, Fault> {
        let (rest, pos) = (&self.text[self.offset..], self.pos);
        let word = &rest[..rest.iter().position(|&byte| !is_in_word(byte)).unwrap_or(rest.len())];
        self.offset += word.len();
        self.pos.column += if word.len() == 1 { 1 } else { count_chars(word) };
        self.ran_out |= word.len() == rest.len();
        let symbol = match (word, rest.get(word.len())) {
            // The name in `vec![…]`, `array([…])` or `int64(5)` adds nothing.
            ([b'a'..=b'z' | b'A'..=b'Z', ..], Some(&open @ (b'[' | b'('))) => {
                return self.container(open);
            }
            _ if word.len() > LONGEST_NUMBER => return Ok(Value::verbatim(word, pos)),
            // NumPy prints the float 5 as `5.`
            ([whole @ .., b'.'], _) if number::<i64>(whole).is_some() => Symbol::of_word(whole),
            _ => Symbol::of_word(word),
        };
        Ok(Value { pos, kind: Kind::Scalar(symbol) })
    }

    fn string(&mut self, mark: u8) -> Result<Value<'a>, Fault> {
        self.step();
        let (rest, pos) = (&self.text[self.offset..], self.pos);
        let (plain, end) = unescape_until(mark, rest);
        let text = &rest[..if self.is_one_line { end } else { first_line(&rest[..end]).0 }];
        self.offset += text.len();
        self.pos.column += count_chars(text);
        if text.len() < end || end == rest.len() {
            self.ran_out |= text.len() == rest.len();
            return Err(self.unexpected());
        }
        self.step();
        let is_verbatim = matches!(plain, Cow::Borrowed(_));
        Ok(Value { pos, kind: Kind::Text { text: plain, is_verbatim } })
    }

    fn container(&mut self, open: u8) -> Result<Value<'a>, Fault> {
        let pos = self.pos;
        if self.depth >= limits::NESTING {
            return Err(Fault::fatal(pos, limits::too_deep()));
        }
        self.step();
        self.depth += 1;
        let kind = self.contents(open)?;
        self.depth -= 1;
        Ok(match kind {
            Kind::List(mut items) if open == b'(' && items.len() == 1 => items.remove(0),
            kind => Value { pos, kind },
        })
    }

    fn contents(&mut self, open: u8) -> Result<Kind<'a>, Fault> {
        let close = match open {
            b'(' => b')',
            b'[' => b']',
            _ => b'}',
        };
        let mut items = Vec::new();
        while !self.ends_list(close) {
            let item = self.value()?;
            if open == b'{' && items.is_empty() && self.eat(b':') {
                return self.members(name(item));
            }
            items.push(item);
        }
        Ok(Kind::List(items))
    }

    /// The rest of an object, after the `name` of its first member.
    fn members(&mut self, name: Cow<'a, [u8]>) -> Result<Kind<'a>, Fault> {
        let mut members = vec![Member { name, value: self.value()? }];
        while !self.ends_object()? {
            members.push(Member { name: self.key()?, value: self.value()? });
        }
        Ok(Kind::Object(members))
    }
}

/// The list or object that `value` spells, as a field of a table may. All of it is at one place.
pub(crate) fn embedded<'a>(value: &'a Value) -> Option<Value<'a>> {
    fn pin(value: &mut Value, pos: Pos) {
        value.pos = pos;
        match &mut value.kind {
            Kind::Text { is_verbatim, .. } => *is_verbatim = false,
            Kind::List(items) => items.iter_mut().for_each(|item| pin(item, pos)),
            Kind::Object(members) => members.iter_mut().for_each(|m| pin(&mut m.value, pos)),
            Kind::Scalar(_) | Kind::Streamed => {}
        }
    }
    let text = value.as_text().filter(|text| may_be_embedded(text))?;
    let mut parser = Parser::new(text, value.pos);
    let mut inner = parser.value().ok().filter(|_| parser.peek_value().is_none())?;
    pin(&mut inner, value.pos);
    Some(inner)
}

/// Whether `text` starts as [`embedded`] needs it to.
#[inline]
pub(crate) fn may_be_embedded(text: &[u8]) -> bool {
    matches!(text, [b'[' | b'{', ..])
}

fn name(key: Value<'_>) -> Cow<'_, [u8]> {
    match key.kind {
        Kind::Text { text, .. } => text,
        _ => key.label().into_owned().into(),
    }
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    !byte.is_ascii()
        || matches!(byte, b'+' | b'!')
        || matches!(Mark::of(byte.into()), Mark::Digit | Mark::Letter | Mark::Blank)
}
