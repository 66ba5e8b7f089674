//! JSON documents. A long list of records is handed on while it is read.

use std::borrow::Cow;
use std::io::Read;

use crate::base::error::{Error, Fault, Severity};
use crate::base::limits::{self, CELLS, RECORD_BYTES};
use crate::base::lines::content_lines;
use crate::base::place::Pos;
use crate::base::value::{Kind, Member, Value};
use crate::grid::expect::Expect;
use crate::grid::likeness::Likeness;
use crate::grid::one_board::are_several;
use crate::grid::scanner::Scanner;
use crate::read::json::template;
use crate::read::json::window::{Amount, Window};
use crate::read::text;
use crate::records::answered::has_replies;
use crate::records::output::Output;
use crate::records::own_rules::OwnRules;
use crate::records::roles;
use crate::records::text::pass_over;
use crate::records::walk::Walk;
use crate::scan::sink::Sink;
use crate::scan::source::{CHUNK_BYTES, Source};
use crate::scan::tasks::Tasks;
use crate::scan::template::Template;
use crate::syntax::parser::Parser;

/// A list or an object that is longer is read an item at a time.
const WHOLE_BYTES: usize = 4 * CHUNK_BYTES;
/// A list is held until it has this much, in case another runs beside it. Any board has less.
const HELD: Amount = Amount { bytes: 4 << 20, values: CELLS + CELLS / 8 };
/// From then on, this much is handed on at a time.
const BATCH: Amount = Amount { bytes: CHUNK_BYTES / 2, values: HELD.values };

/// Whether `sample` starts a JSON document, rather than text with brackets in it.
pub(crate) fn is_document(sample: &[u8]) -> bool {
    let Some(first) = content_lines(sample).next() else { return false };
    // Values take many times the memory of their text.
    let mut parser = Parser::new(&sample[..sample.len().min(CHUNK_BYTES)], Pos::START);
    match (first[0], first[1..].trim_ascii_start().first()) {
        (b'{', Some(b'"' | b'\'')) | (b'[', Some(b'{')) => true,
        (b'[' | b'{', _) => match parser.value() {
            Ok(value) => value.as_object().is_some() || parser.peek_value().is_none(),
            Err(fault) => parser.ran_out || fault.severity == Severity::Fatal || first.len() == 1,
        },
        _ => false,
    }
}

/// Reads values one after another, and then any text that follows them.
pub(crate) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("json");
    let (expect, stream) = (source.expect(tasks.options), source.into_stream());
    tasks.here(|sink| {
        let window = Window::new(stream);
        let mut document =
            Document { window, expect, has_replies: false, around: Vec::new(), depth: 0, sink };
        let read = document.values();
        let Document { window, sink, .. } = document;
        sink.status()?;
        read.map_err(|fault| match fault.severity {
            Severity::Malformed => Error::in_text(
                fault.pos,
                format!("the JSON is truncated or corrupt: {}", fault.message),
            ),
            _ => Error::in_text(fault.pos, fault.message),
        })?;
        let scanner = Scanner::new(window.pos, expect);
        text::read(Source::new(window.into_rest()?), scanner, expect.is_stray, sink)
    })
}

/// An object that is being read.
#[derive(Default)]
struct Open {
    members: Vec<Member<'static>>,
    /// The name of the member that is being read.
    name: Cow<'static, [u8]>,
}

struct Document<'a, 's, R> {
    window: Window<R>,
    expect: Expect<'a>,
    has_replies: bool,
    around: Vec<Open>,
    depth: usize,
    sink: &'a mut Sink<'s>,
}

impl<R: Read> Document<'_, '_, R> {
    fn values(&mut self) -> Result<(), Fault> {
        let mut is_first = true;
        while let Some(byte) = self.parse(|parser| Ok(parser.peek_value()))?
            && (is_first || matches!(byte, b'[' | b'{'))
        {
            if is_first {
                self.sink.turn_to(self.window.unread(), self.window.pos);
            }
            let value = self.value()?;
            self.has_replies |= has_replies(&value, self.expect.options);
            let may_be_other = is_first && !self.has_replies;
            self.hand_on(&OwnRules::default(), |walk| {
                if may_be_other {
                    walk.search(&value, Likeness::Scrap)
                } else {
                    walk.record(&value)
                }
            })?;
            (self.window.held, is_first) = (Amount::default(), false);
        }
        self.hand_on(&OwnRules::default(), |_| {})
    }

    fn parse<T>(&mut self, parse: impl Fn(&mut Parser) -> Result<T, Fault>) -> Result<T, Fault> {
        self.window.parse(RECORD_BYTES, self.depth, parse)
    }

    fn value(&mut self) -> Result<Value<'static>, Fault> {
        let whole = |parser: &mut Parser| parser.value().map(Value::into_owned);
        let Some(open @ (b'[' | b'{')) = self.parse(|parser| Ok(parser.peek()))? else {
            return self.parse(whole);
        };
        // If it is damaged, the records in front of the damage are still to be found.
        let (pos, fault) = match self.window.parse(WHOLE_BYTES, self.depth, whole) {
            Ok(value) => return Ok(value),
            Err(fault) => (self.window.pos, fault),
        };
        if self.depth >= limits::NESTING {
            return Err(fault);
        }
        self.parse(|parser| parser.expect(open))?;
        self.depth += 1;
        let name = (open == b'{').then(|| self.window.parse(WHOLE_BYTES, self.depth, key).ok());
        let kind = match name {
            Some(Some(name)) => self.object(name)?,
            Some(None) => self.list(b'}')?,
            None => self.list(b']')?,
        };
        self.depth -= 1;
        Ok(Value { pos, kind })
    }

    fn object(&mut self, name: Cow<'static, [u8]>) -> Result<Kind<'static>, Fault> {
        let mut open = Open { members: Vec::new(), name };
        loop {
            self.around.push(open);
            let value = self.value();
            open = self.around.pop().unwrap_or_default();
            open.members.push(Member { name: std::mem::take(&mut open.name), value: value? });
            if self.parse(|parser| parser.ends_object())? {
                return Ok(Kind::Object(open.members));
            }
            open.name = self.parse(key)?;
        }
    }

    fn list(&mut self, close: u8) -> Result<Kind<'static>, Fault> {
        let (before, mut items, mut rules, mut times_full) =
            (self.window.held, Vec::new(), None, 0);
        let mut template = None;
        loop {
            let item = match self.parse(|parser| Ok(parser.ends_list(close))) {
                Ok(true) => None,
                Ok(false) => Some(self.value()),
                Err(fault) => Some(Err(fault)),
            };
            let (held, full) = (self.window.held, if rules.is_some() { BATCH } else { HELD });
            let fullness = ((held.bytes - before.bytes) / full.bytes)
                .max((held.values - before.values) / full.values);
            let (is_closed, mut fault) = (item.is_none(), None);
            items.extend(item.and_then(|item| item.map_err(|found| fault = Some(found)).ok()));
            if rules.is_none() && (fault.is_some() || fullness > times_full) {
                (rules, times_full) = (self.rules_for(&items), fullness);
            }
            if let Some(rules) = rules
                .as_ref()
                .filter(|_| fullness > 0 || is_closed || fault.is_some() || template.is_some())
            {
                self.has_replies |= items.iter().any(|item| has_replies(item, self.expect.options));
                self.hand_on(rules, |walk| walk.items(&std::mem::take(&mut items)))?;
                self.window.held = before;
                if !is_closed && fault.is_none() && self.sink.takes_templates() {
                    template = self.screen(template, rules, close);
                }
            }
            fault.map_or(Ok(()), Err)?;
            if is_closed {
                return Ok(if rules.is_some() { Kind::Streamed } else { Kind::List(items) });
            }
        }
    }

    /// Takes the shortcut through the next items, and returns the template if any fitted it.
    fn screen(
        &mut self,
        template: Option<Template>,
        rules: &OwnRules,
        close: u8,
    ) -> Option<Template> {
        let Self { expect, has_replies, .. } = *self;
        let read = |item: &Value, out: &mut dyn Output| {
            let mut walk = Walk::new(expect, has_replies, out);
            walk.rules = rules.clone();
            walk.items(std::slice::from_ref(item));
        };
        let (text, mut pos) = (self.window.unread(), self.window.pos);
        let template = template.or_else(|| {
            let (item, len) = next_item(text, Pos::START, close)?;
            template::learn(&text[..len], &item, expect.options, |probe| read(&item, probe))
        })?;
        let read_plainly = |item, pos, sink: &mut Sink| {
            let fault =
                || Fault::fatal(pos, "a bug: an item that is like the others does not parse");
            match next_item(&text[item], pos, close) {
                Some((item, _)) => read(&item, sink),
                None => sink.refuse(fault()),
            }
        };
        let len = template.read(text, &mut pos, self.sink, |_, _, _| {}, read_plainly);
        self.window.skip(len, pos);
        (len > 0).then_some(template)
    }

    /// The rules around `items`, if those are records that can be read before what follows them.
    fn rules_for(&mut self, items: &[Value]) -> Option<OwnRules> {
        // Solutions mean nothing without their puzzles, nor rows without their column names.
        let is_solutions = self.around.last().is_some_and(|open| roles::is_solution(&open.name));
        let mut members = self.around.iter().flat_map(|open| &open.members);
        if is_solutions || members.any(|member| *member.name == *b"columns") {
            return None;
        }
        let mut walk = Walk::new(self.expect, self.has_replies, self.sink);
        are_several(items, self.expect).ok().filter(|&are_several| are_several)?;
        items.iter().find(|item| walk.is_record(item))?;
        for Open { members, name } in &self.around {
            walk.enter(members);
            walk.rules.add_heading(name, self.window.pos);
        }
        Some(walk.rules)
    }

    fn hand_on(&mut self, rules: &OwnRules, read: impl FnOnce(&mut Walk)) -> Result<(), Fault> {
        pass_over(&std::mem::take(&mut self.window.comments), self.expect, self.sink);
        let mut walk = Walk::new(self.expect, self.has_replies, self.sink);
        walk.rules = rules.clone();
        read(&mut walk);
        self.sink.status().map_err(|error| Fault::fatal(self.window.pos, error.cause()))
    }
}

/// The item of a list that starts `text` after its comma, and their length, if it is surely whole.
fn next_item(text: &[u8], pos: Pos, close: u8) -> Option<(Value<'_>, usize)> {
    let mut parser = Parser::new(text, pos);
    let item = (!parser.ends_list(close)).then(|| parser.value().ok())??;
    (b"]}\"".contains(&text[parser.offset - 1]) && parser.comments.is_empty())
        .then_some((item, parser.offset))
}

fn key(parser: &mut Parser) -> Result<Cow<'static, [u8]>, Fault> {
    parser.key().map(|name| name.into_owned().into())
}
