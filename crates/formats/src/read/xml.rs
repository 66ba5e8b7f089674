//! XML, such as OpenSudoku's `<game data="…"/>`. Its elements are read as JSON's objects are.

use std::io::{self, BufRead, BufReader, Read};

use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::base::error::{Error, Fault};
use crate::base::limits::{self, CLASSIC_CELLS};
use crate::base::place::Pos;
use crate::base::value::{Kind, Member, Value};
use crate::grid::expect::Expect;
use crate::grid::likeness::Likeness;
use crate::grid::scanner::Scanner;
use crate::records::output::Output;
use crate::records::own_rules::OwnRules;
use crate::records::roles;
use crate::records::text::{Pieces, pass_over};
use crate::records::walk::Walk;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;

/// The children of one element are handed on at so many: more than the largest board has cells.
const HELD_CHILDREN: usize = limits::CELLS + 1;

const CDATA: &[u8] = b"<![CDATA[";

pub(super) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("xml");
    let expect = source.expect(tasks.options);
    // Titles in a legacy code page are garbled, which harms no board.
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .build(source.into_stream());
    let recorder = Recorder { input: BufReader::new(text), read: Vec::new() };
    let mut reader = quick_xml::Reader::from_reader(recorder);
    tasks.here(|sink| {
        let mut tree = Tree { open: vec![Element::default()], pos: Pos::START, expect, sink };
        let mut buffer = Vec::new();
        let outcome = loop {
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            let source = std::mem::take(&mut reader.get_mut().read);
            match event {
                Ok(Event::Start(_)) if tree.open.len() > limits::NESTING => {
                    break Err(limits::too_deep());
                }
                Ok(Event::Start(tag)) => tree.start(&tag, &source),
                Ok(Event::Empty(tag)) => {
                    tree.start(&tag, &source);
                    tree.end();
                }
                Ok(Event::End(_)) if tree.open.len() > 1 => tree.end(),
                // What stands outside the document is plain text.
                Ok(Event::Text(_)) if tree.open.len() == 1 => {
                    Pieces::new(expect, expect.is_stray).read(
                        Scanner::new(tree.pos, expect),
                        &source,
                        tree.sink,
                    );
                }
                Ok(Event::Text(text)) => tree.text(&text, &source),
                Ok(Event::CData(text)) => tree.text(&text, &source),
                Ok(Event::GeneralRef(name)) => tree.text(&format!("&{};", &*name), &source),
                Ok(Event::Comment(text)) => pass_over(text.as_bytes(), expect, tree.sink),
                Ok(Event::Eof) if tree.open.len() > 1 => {
                    break Err("the XML is truncated: an element is still open".into());
                }
                Ok(Event::Eof) => break Ok(()),
                Ok(_) => {}
                Err(quick_xml::Error::Io(error)) => break Err(error.to_string()),
                Err(error) => break Err(Error::corrupt("XML", error).cause().to_owned()),
            }
            tree.pos = tree.pos.after(&source);
            if tree.open.iter().map(|element| element.bytes).sum::<usize>() > limits::RECORD_BYTES {
                break Err(limits::too_long());
            }
            tree.sink.status()?;
        };
        let pos = tree.pos;
        while !tree.open.is_empty() {
            tree.end();
        }
        outcome.map_err(|message| Error::in_text(pos, message))
    })
}

/// An element that is being read.
#[derive(Default)]
struct Element {
    name: Vec<u8>,
    pos: Pos,
    /// Its attributes, its texts under its own name, and its children.
    members: Vec<Member<'static>>,
    /// About the memory that those take.
    bytes: usize,
    /// The rules of the elements around it, and those among its members so far.
    rules: OwnRules,
    /// Whether records within it have been handed on.
    has_streamed: bool,
}

struct Tree<'a, 's> {
    /// The document, and the elements that are open in it.
    open: Vec<Element>,
    /// Where the current event starts.
    pos: Pos,
    expect: Expect<'a>,
    sink: &'a mut Sink<'s>,
}

impl Tree<'_, '_> {
    fn start(&mut self, tag: &BytesStart, source: &[u8]) {
        let name = tag.local_name().as_ref().as_bytes().to_vec();
        let is_game = name == b"game";
        let rules = self.open.last().map(|parent| parent.rules.clone()).unwrap_or_default();
        self.open.push(Element { name, pos: self.pos, rules, ..Element::default() });
        for attribute in tag.attributes() {
            let Ok(attribute) = attribute else {
                return self
                    .sink
                    .record(Err(Fault::new(self.pos, "this tag's attributes do not parse")));
            };
            // The parser lends each value from its copy of the tag, which lacks only the `<`.
            let offset =
                attribute.value.as_ptr().addr().wrapping_sub(tag.as_ptr().addr()).saturating_add(1);
            let value =
                value(&attribute.value, self.pos.after(source.get(..offset).unwrap_or_default()));
            match attribute.key.0 {
                "data" if is_game => self.add(b"puzzle", saved_game(&value).unwrap_or(value)),
                name => self.add(name.as_bytes(), value),
            }
        }
    }

    fn text(&mut self, text: &str, source: &[u8]) {
        let opening = if source.starts_with(CDATA) { CDATA } else { &[] };
        let value = value(text, self.pos.after(opening));
        let Some(element) = self.open.last_mut() else { return };
        // An entity parts a text into several events.
        if let Some(Member { name, value: Value { kind: Kind::Text { text, is_verbatim }, .. } }) =
            element.members.last_mut()
            && name.is_empty()
        {
            element.bytes += source.len();
            *is_verbatim = false;
            text.to_mut().extend(value.as_text().unwrap_or_default());
        } else if !value.is_empty() {
            self.add(b"", value);
        }
    }

    fn add(&mut self, name: &[u8], value: Value<'static>) {
        let Some(element) = self.open.last_mut() else { return };
        let member = Member { name: name.to_vec().into(), value };
        element.bytes +=
            size_of::<Member>() + name.len() + member.value.as_text().map_or(0, <[u8]>::len);
        let mut walk = Walk::new(self.expect, false, self.sink);
        walk.rules = std::mem::take(&mut element.rules);
        walk.enter([&member]);
        element.rules = walk.rules;
        element.members.push(member);
        if element.members.len() >= HELD_CHILDREN {
            let held = Element {
                members: std::mem::take(&mut element.members),
                pos: element.pos,
                rules: element.rules.clone(),
                ..Element::default()
            };
            (element.bytes, element.has_streamed) = (0, true);
            hand_on(&held.rules.clone(), &held.into_value(), self.expect, self.sink);
        }
    }

    fn end(&mut self) {
        let Some(element) = self.open.pop() else { return };
        let (name, bytes, has_streamed) =
            (element.name.clone(), element.bytes, element.has_streamed);
        let (pos, own_rules, value) = (element.pos, element.rules.clone(), element.into_value());
        let is_puzzle = |member: &Member| roles::is_puzzle(&member.name, self.sink.options);
        let is_record = value.as_object().is_some_and(|members| members.iter().any(is_puzzle));
        let outer = self.open.last().map(|parent| &parent.rules);
        if name == b"game"
            && !self.expect.is_stray
            && !is_record
            && !has_streamed
            && !value.any(&|value| value.as_text().is_some_and(|text| text.len() >= CLASSIC_CELLS))
        {
            self.sink.record(Err(Fault::new(pos, "this game has no `data` attribute")));
        } else if is_record || has_streamed || outer.is_none() {
            hand_on(outer.unwrap_or(&own_rules), &value, self.expect, self.sink);
        } else {
            self.open.last_mut().into_iter().for_each(|parent| parent.bytes += bytes);
            return self.add(&name, value);
        }
        self.open.last_mut().into_iter().for_each(|parent| parent.has_streamed = true);
    }
}

impl Element {
    /// Text alone is a text, children of one name are a list, and anything else is an object.
    fn into_value(self) -> Value<'static> {
        let Self { name, pos, mut members, .. } = self;
        match &members[..] {
            [] => return Value::null(pos),
            [only] if only.name.is_empty() => return members.remove(0).value,
            _ => {}
        }
        members
            .iter_mut()
            .filter(|member| member.name.is_empty())
            .for_each(|text| text.name = name.clone().into());
        members.sort_by(|a, b| a.name.cmp(&b.name));
        let merge = |same: &mut [Member<'static>]| {
            let mut items: Vec<_> = same
                .iter_mut()
                .map(|m| std::mem::replace(&mut m.value, Value::null(pos)))
                .collect();
            let value = if items.len() == 1 {
                items.remove(0)
            } else {
                Value { pos: items[0].pos, kind: Kind::List(items) }
            };
            Member { name: same[0].name.clone(), value }
        };
        let mut members: Vec<_> =
            members.chunk_by_mut(|a, b| a.name == b.name).map(merge).collect();
        members.sort_by_key(|member| (member.value.pos.line, member.value.pos.column));
        match &members[..] {
            [only] if only.value.as_list().is_some() => members.remove(0).value,
            _ => Value { pos, kind: Kind::Object(members) },
        }
    }
}

/// `text`, which is escaped and starts at `pos`.
fn value(text: &str, pos: Pos) -> Value<'static> {
    match unescape(text) {
        Ok(plain) if plain != text => Value::pinned(plain.into_owned().into_bytes(), pos),
        _ => Value::verbatim(text.as_bytes().to_vec(), pos),
    }
}

fn hand_on(rules: &OwnRules, value: &Value, expect: Expect, sink: &mut Sink) {
    let mut walk = Walk::new(expect, false, sink);
    walk.rules = rules.clone();
    walk.search(value, Likeness::Within);
}

/// The cells of a game that the app has saved: a line with its version, and then as many fields
/// for each cell, of which the first is its value.
fn saved_game(data: &Value) -> Option<Value<'static>> {
    let after_version =
        data.as_text()?.strip_prefix(b"version: ")?.trim_start_with(|c| c.is_ascii_digit());
    let fields = after_version.trim_ascii().strip_suffix(b"|")?.split_str("|");
    let (count, cells) = (fields.clone().count(), CLASSIC_CELLS);
    let step = Some(count / cells).filter(|_| count.is_multiple_of(cells))?;
    let cell = |field: &[u8]| Value::pinned(field.to_vec(), data.pos);
    Some(Value { pos: data.pos, kind: Kind::List(fields.step_by(step).map(cell).collect()) })
}

/// Keeps the bytes that the parser takes, from which lines and columns are counted.
struct Recorder<R> {
    input: BufReader<R>,
    read: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R: Read> BufRead for Recorder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.read.len() > limits::RECORD_BYTES {
            return Err(io::Error::other(limits::too_long()));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.read.extend(&self.input.buffer()[..len]);
        self.input.consume(len);
    }
}
