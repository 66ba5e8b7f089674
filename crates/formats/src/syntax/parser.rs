//! A parser for JSON, and for the literals of other languages that resemble it.
//!
//! A JSON library would give no position for each value, and would refuse pasted code: single
//! quotes, `None`, stray commas, braces as lists, and NumPy's rows with no commas at all.

use std::io::BufRead;

use crate::base::error::{Fault, quote};
use crate::base::limits;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::scan::source::decode;
use crate::syntax::value::{Kind, Value};

pub(crate) type Members = Vec<(String, Value<'static>)>;

/// Offered the items of a long list, with the members that came before it in the objects
/// around it, and whether it has taken some before. It may take them, to keep memory from growing.
pub(crate) type Spill<'s> =
    dyn FnMut(&mut Vec<Value<'static>>, &[Members], bool) -> Result<(), Fault> + 's;

/// A list is offered once it has this many values or bytes. Any board has fewer.
const SPILL_VALUES: usize = 70_000;
const SPILL_BYTES: usize = 4 << 20;

pub(crate) struct Parser<'s, R> {
    input: R,
    pub pos: Pos,
    /// The bytes read so far.
    pub offset: usize,
    /// The cells read so far, which tell a damaged board from other code.
    pub cells: usize,
    /// Whether the input ended inside a value.
    pub ran_out: bool,
    after_return: bool,
    /// The values and the offset, less what has been spilled.
    values: usize,
    spilled_bytes: usize,
    objects: Vec<Members>,
    spill: Option<&'s mut Spill<'s>>,
}

impl<'s, R: BufRead> Parser<'s, R> {
    pub fn new(input: R, pos: Pos, spill: Option<&'s mut Spill<'s>>) -> Self {
        let objects = Vec::new();
        Self {
            input,
            pos,
            offset: 0,
            cells: 0,
            ran_out: false,
            after_return: false,
            values: 0,
            spilled_bytes: 0,
            objects,
            spill,
        }
    }

    /// The next value at the top level, if there is one.
    pub fn next_value(&mut self) -> Result<Option<Value<'static>>, Fault> {
        (self.values, self.spilled_bytes) = (0, self.offset);
        while let Some(byte) = self.peek_token()? {
            match byte {
                b',' | b';' => self.bump(byte),
                _ => return self.value(0).map(Some),
            }
        }
        Ok(None)
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        match self.input.fill_buf() {
            Ok(bytes) => Ok(bytes.first().copied()),
            Err(error) => {
                Err(Fault::fatal(self.pos, crate::base::error::Error::from(error).message))
            }
        }
    }

    #[inline]
    fn bump(&mut self, byte: u8) {
        self.input.consume(1);
        self.offset += 1;
        match byte {
            b'\n' if self.after_return => {}
            b'\n' | b'\r' => self.pos = Pos { line: self.pos.line + 1, column: 1 },
            // The later bytes of a UTF-8 character take no column.
            0x80..0xc0 => {}
            _ => self.pos.column += 1,
        }
        self.after_return = byte == b'\r';
    }

    /// Appends bytes to `text` while `keep` holds. It must not hold for a line end.
    fn take_while(&mut self, text: &mut Vec<u8>, keep: impl Fn(u8) -> bool) -> Result<(), Fault> {
        while self.peek()?.is_some_and(&keep) {
            let bytes = self.input.fill_buf().unwrap_or_default();
            let run = &bytes[..bytes.iter().position(|&byte| !keep(byte)).unwrap_or(bytes.len())];
            text.extend_from_slice(run);
            self.pos.column += run.iter().filter(|byte| !(0x80..0xc0).contains(*byte)).count();
            let len = run.len();
            self.input.consume(len);
            (self.offset, self.after_return) = (self.offset + len, false);
            self.check_length()?;
        }
        Ok(())
    }

    fn check_length(&self) -> Result<(), Fault> {
        match self.offset - self.spilled_bytes > limits::RECORD_BYTES {
            true => Err(Fault::fatal(self.pos, limits::too_long())),
            false => Ok(()),
        }
    }

    /// The next byte that is not white space or in a comment.
    fn peek_token(&mut self) -> Result<Option<u8>, Fault> {
        let mut in_comment = false;
        while let Some(byte) = self.peek()? {
            match byte {
                b'\n' | b'\r' => in_comment = false,
                b'#' | b'/' => in_comment = true,
                b' ' | b'\t' => {}
                _ if in_comment => {}
                _ => return Ok(Some(byte)),
            }
            self.bump(byte);
            self.check_length()?;
        }
        Ok(None)
    }

    fn unexpected(&mut self, found: Option<u8>) -> Fault {
        self.ran_out = found.is_none();
        Fault::new(
            self.pos,
            match found {
                Some(byte) => format!("unexpected {}", quote([byte])),
                None => "the text ends inside a list, an object or a string".into(),
            },
        )
    }

    fn value(&mut self, depth: usize) -> Result<Value<'static>, Fault> {
        let (byte, pos) = (self.peek_token()?, self.pos);
        self.values += 1;
        if self.values > limits::RECORD_VALUES {
            return Err(Fault::fatal(pos, limits::too_many_values()));
        }
        if depth > limits::NESTING {
            return Err(Fault::fatal(pos, limits::too_deep()));
        }
        match byte {
            Some(mark @ (b'"' | b'\'')) => self.string(mark),
            Some(open @ (b'[' | b'{' | b'(')) => self.container(open, depth),
            Some(byte) if is_in_word(byte) => {
                let mut word = Vec::new();
                self.take_while(&mut word, is_in_word)?;
                // The name in `vec![…]`, `array([…])` or `int64(5)` adds nothing.
                if byte.is_ascii_alphabetic() && matches!(self.peek()?, Some(b'[' | b'(')) {
                    return self.value(depth + 1);
                }
                // No number is this long, but a board without quotes is.
                if word.len() > 32 {
                    return Ok(Value::text(decode(&word).into_owned(), pos, true));
                }
                let symbol = scalar(&decode(&word));
                self.cells += usize::from(!matches!(symbol, Symbol::Junk(_)));
                Ok(Value { pos, kind: Kind::Scalar(symbol) })
            }
            other => Err(self.unexpected(other)),
        }
    }

    fn string(&mut self, mark: u8) -> Result<Value<'static>, Fault> {
        self.bump(mark);
        let (pos, mut bytes, mut verbatim) = (self.pos, Vec::new(), true);
        loop {
            self.take_while(&mut bytes, |byte| {
                byte != mark && !matches!(byte, b'\\' | b'\n' | b'\r')
            })?;
            match self.peek()? {
                Some(b'\\') => self.bump(b'\\'),
                Some(byte) if byte == mark => break,
                other => return Err(self.unexpected(other)),
            }
            verbatim = false;
            // An escaped quote or backslash must not be taken for a bare one.
            let escaped = self.peek()?.ok_or_else(|| self.unexpected(None))?;
            bytes.extend([b'\\', escaped]);
            self.bump(escaped);
            self.check_length()?;
        }
        self.bump(mark);
        self.cells +=
            if bytes.len() < 4 { 1 } else { bytes.iter().filter(|b| b.is_ascii_digit()).count() };
        let text = String::from_utf8(bytes).unwrap_or_else(|error| decode(error.as_bytes()).into());
        Ok(Value::text(if verbatim { text } else { unescape(&text) }, pos, verbatim))
    }

    fn container(&mut self, open: u8, depth: usize) -> Result<Value<'static>, Fault> {
        let (pos, mut items, objects) = (self.pos, Vec::new(), self.objects.len());
        let kind = self.items(open, depth, &mut items).inspect_err(|_| {
            // The records before the trouble are still reported. The first error is the one to keep.
            self.objects.truncate(objects);
            drop(self.offer(&mut items, false));
        })?;
        match kind {
            Some(kind) => Ok(Value { pos, kind }),
            None if open == b'(' && items.len() == 1 => Ok(items.remove(0)),
            None => Ok(Value { pos, kind: Kind::List(items) }),
        }
    }

    /// Reads a list into `items`. Returns what it turns out to be, if not a plain list.
    fn items(
        &mut self,
        open: u8,
        depth: usize,
        items: &mut Vec<Value<'static>>,
    ) -> Result<Option<Kind<'static>>, Fault> {
        let close = if open == b'(' { b')' } else { open + 2 };
        self.bump(open);
        let (values_before, bytes_before) = (self.values, self.offset - self.spilled_bytes);
        let (mut streamed, mut after_comma, mut next_offer) = (false, false, 1);
        while let Some(byte) = Some(self.peek_token()?).filter(|&byte| byte != Some(close)) {
            after_comma = byte == Some(b',') && !after_comma;
            if after_comma {
                self.bump(b',');
                continue;
            }
            let item = self.value(depth + 1)?;
            if open == b'{' && items.is_empty() && self.peek_token()? == Some(b':') {
                return self.object(item, depth).map(Some);
            }
            items.push(item);
            let bytes = self.offset - self.spilled_bytes - bytes_before;
            let fullness = ((self.values - values_before) / SPILL_VALUES).max(bytes / SPILL_BYTES);
            if fullness >= next_offer || (streamed && bytes > 64 << 10) {
                self.offer(items, streamed)?;
                next_offer = fullness + 1;
            }
            if items.is_empty() {
                (self.values, self.spilled_bytes) = (values_before, self.spilled_bytes + bytes);
                (streamed, next_offer) = (true, 1);
            }
        }
        self.bump(close);
        streamed.then(|| self.offer(items, true).map(|()| Kind::Streamed)).transpose()
    }

    fn offer(&mut self, items: &mut Vec<Value<'static>>, again: bool) -> Result<(), Fault> {
        self.spill.as_mut().map_or(Ok(()), |spill| spill(items, &self.objects, again))
    }

    /// The rest of an object, after its first key.
    fn object(&mut self, mut key: Value, depth: usize) -> Result<Kind<'static>, Fault> {
        self.objects.push(Vec::new());
        loop {
            self.expect(b':')?;
            let name = match key.kind {
                Kind::Text { text, .. } => text.into_owned(),
                Kind::Scalar(Symbol::Junk(word)) => word.into(),
                _ => key.token().symbol.quoted(),
            };
            // The key goes in first, so that a spill can see which list it is offered.
            let member = (name, Value { pos: key.pos, kind: Kind::Streamed });
            self.objects.last_mut().expect("pushed above").push(member);
            let value = self.value(depth + 1)?;
            self.objects
                .last_mut()
                .and_then(|members| members.last_mut())
                .expect("pushed above")
                .1 = value;
            if self.peek_token()? != Some(b'}') {
                self.expect(b',')?;
            }
            if self.peek_token()? == Some(b'}') {
                self.bump(b'}');
                return Ok(Kind::Object(self.objects.pop().unwrap_or_default()));
            }
            key = self.value(depth + 1)?;
        }
    }

    fn expect(&mut self, wanted: u8) -> Result<(), Fault> {
        match self.peek_token()? {
            Some(byte) if byte == wanted => self.bump(byte),
            other => return Err(self.unexpected(other)),
        }
        Ok(())
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._-+*?!".contains(&byte)
}

fn scalar(word: &str) -> Symbol {
    match word {
        "null" | "None" | "nil" | "NULL" => Symbol::Empty,
        // NumPy prints the float 5 as `5.`
        _ => match word.strip_suffix('.').and_then(|whole| whole.parse().ok()) {
            Some(number) => Symbol::Number(number),
            None => Symbol::of_word(word),
        },
    }
}

fn unescape(text: &str) -> String {
    let (mut units, mut chars) = (Vec::with_capacity(text.len()), text.chars());
    while let Some(symbol) = chars.next() {
        let symbol = match (symbol == '\\').then(|| chars.next()).flatten() {
            None => symbol,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b' | 'f') => ' ',
            Some('u') => {
                let hex: String = chars.by_ref().take(4).collect();
                units.push(u16::from_str_radix(&hex, 16).unwrap_or(0xfffd));
                continue;
            }
            Some(other) => other,
        };
        units.extend_from_slice(symbol.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
