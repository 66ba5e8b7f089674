//! YAML, which is read into the same values as JSON is.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use bstr::ByteSlice;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span};

use crate::base::error::{Error, Fault, Severity, escape};
use crate::base::limits;
use crate::base::lines::{content_lines, count_line_ends, lines};
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::symbol::{Symbol, is_null};
use crate::base::value::{Kind, Member, Value};
use crate::grid::likeness::Likeness;
use crate::records::answered::has_replies;
use crate::records::roles;
use crate::records::text::pass_over;
use crate::records::walk::Walk;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;

/// A list of `name: board` lines is plain text, where a damaged one shows by its place. With so
/// few of them, the names may say that one board is the other's solution.
const FEW_KEYS: usize = 4;
/// The digits of the largest value. A longer word keeps its text, since `000504900` is a row.
const LONGEST_CELL: usize = 3;

/// Whether `sample` starts YAML that has more structure than lines of text show by themselves.
pub(super) fn is_yaml(sample: &[u8]) -> bool {
    let Some(first) = content_lines(sample).next() else { return false };
    let key = first.strip_prefix(b"- ").unwrap_or(first).split_once_str(":");
    let has_key = key.is_some_and(|(key, rest)| {
        key.first().is_some_and(|it| it.is_ascii_alphanumeric() || b"\"'".contains(it))
            && matches!(rest, [] | [b' ', ..])
    });
    if !(has_key
        || first == b"---"
        || first == b"-"
        || first.starts_with(b"%YAML")
        || first.starts_with(b"- -"))
    {
        return false;
    }
    let mut tree = YamlTree::default();
    let is_cut = |fault: Fault| {
        fault.severity == Severity::Fatal || fault.pos.line >= count_line_ends(sample)
    };
    let fault = tree.parse(&sample.to_str_lossy()).err();
    let (is_whole, parses) = (fault.is_none(), fault.is_none_or(is_cut));
    while tree.close().is_some() {}
    let is_structured = |document: &Value| {
        let members = document.as_object().unwrap_or_default();
        let is_name = |key: &Member| {
            key.name.len() > 1 && !key.name.iter().any(|it| it.is_ascii_digit() || *it == b' ')
        };
        let is_known = |key: &Member| roles::is_known(&key.name, &Options::default());
        document.children().any(|child| child.children().next().is_some() && !is_row(child))
            || members.iter().any(is_known)
            || (is_whole && (1..=FEW_KEYS).contains(&members.len()) && members.iter().all(is_name))
    };
    parses
        && !tree.is_loose
        && tree.documents.iter().all(|it| it.as_text().is_none())
        && tree.documents.iter().any(is_structured)
}

/// Whether `value` is a few cells, as in `Row 1: [5, 3, 0]`.
fn is_row(value: &Value) -> bool {
    value.as_list().is_some_and(|cells| {
        cells.len() < limits::CLASSIC_CELLS
            && cells.iter().all(|cell| matches!(cell.kind, Kind::Scalar(_)))
    })
}

pub(super) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("yaml");
    let (expect, mut text, mut tree) =
        (source.expect(tasks.options), Vec::new(), YamlTree::default());
    source.into_stream().take(limits::RECORD_BYTES as u64 + 1).read_to_end(&mut text)?;
    if text.len() > limits::RECORD_BYTES {
        return Err(Error::new(limits::too_long()));
    }
    tree.parse(&text.to_str_lossy()).map_err(|fault| fault.into_error(Some(&Medium::Text)))?;
    tasks.here(|sink| {
        sink.turn_to(&text, Pos::START);
        let comments = lines(&text).filter_map(|line| line.trim_ascii_start().strip_prefix(b"#"));
        pass_over(&bstr::join("\n", comments), expect, sink);
        let has_replies =
            tree.documents.iter().any(|document| has_replies(document, expect.options));
        tree.documents.retain(|document| !document.is_empty());
        let documents = match tree.documents.len() {
            1 => tree.documents.remove(0),
            _ => Value { pos: Pos::START, kind: Kind::List(tree.documents) },
        };
        Walk::new(expect, has_replies, sink).search(&documents, Likeness::Scrap);
        sink.status()
    })
}

/// A list or a mapping that is being read. A mapping's keys and values alternate.
struct OpenNode {
    pos: Pos,
    is_mapping: bool,
    anchor: usize,
    items: Vec<Value<'static>>,
    /// How many values there were before it.
    before: usize,
}

#[derive(Default)]
struct YamlTree {
    documents: Vec<Value<'static>>,
    open: Vec<OpenNode>,
    /// Each anchor's value, and how many values that holds.
    anchors: HashMap<usize, (Value<'static>, usize)>,
    /// The values so far, where a long text counts as many. Aliases count in full.
    values: usize,
    /// Whether it has what plain text has, and no program writes: a key twice, or rows below a title.
    is_loose: bool,
}

impl YamlTree {
    fn parse(&mut self, text: &str) -> Result<(), Fault> {
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| {
                Fault::unsettled(
                    place(error.marker()),
                    format!("the YAML is truncated or corrupt: {}", escape(error.info())),
                )
            })?;
            let (pos, before, is_mapping) =
                (place(&span.start), self.values, matches!(event, Event::MappingStart(..)));
            match event {
                Event::Scalar(text, style, anchor, _) => {
                    self.is_loose |= style == ScalarStyle::Plain
                        && span.end.line() > span.start.line()
                        && !text.contains(char::is_lowercase);
                    self.values += 1 + text.len() / size_of::<Value>();
                    self.add(scalar(text.into_owned(), style, span), anchor, before);
                }
                Event::Alias(anchor) => {
                    let (value, values) =
                        self.anchors.get(&anchor).cloned().unwrap_or((Value::null(pos), 1));
                    if self.open.len() + depth(&value) > limits::NESTING {
                        return Err(Fault::fatal(pos, limits::too_deep()));
                    }
                    self.values += values;
                    self.add(value, 0, before);
                }
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    if self.open.len() >= limits::NESTING {
                        return Err(Fault::fatal(pos, limits::too_deep()));
                    }
                    self.values += 1;
                    self.open.push(OpenNode { pos, is_mapping, anchor, items: Vec::new(), before });
                }
                Event::SequenceEnd | Event::MappingEnd => _ = self.close(),
                _ => {}
            }
            if self.values > limits::YAML_VALUES {
                return Err(Fault::fatal(
                    pos,
                    format!("the YAML has more values than the cap of {}", limits::YAML_VALUES),
                ));
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Option<()> {
        let OpenNode { pos, is_mapping, anchor, items, before } = self.open.pop()?;
        let kind = if is_mapping { Kind::Object(self.members(items)) } else { Kind::List(items) };
        self.add(Value { pos, kind }, anchor, before);
        Some(())
    }

    fn members(&mut self, items: Vec<Value<'static>>) -> Vec<Member<'static>> {
        let (mut items, mut members, mut merged, mut names) =
            (items.into_iter(), Vec::new(), Vec::new(), HashSet::new());
        while let Some((key, value)) = items.next().zip(items.next()) {
            match (key.label().into_owned(), value) {
                (name, Value { kind: Kind::Object(more), .. }) if name == b"<<" => {
                    merged.extend(more)
                }
                (name, value) => {
                    self.is_loose |= !names.insert(name.clone());
                    members.push(Member { name: name.into(), value });
                }
            }
        }
        members.extend(merged.into_iter().filter(|member| names.insert(member.name.to_vec())));
        members
    }

    fn add(&mut self, value: Value<'static>, anchor: usize, before: usize) {
        if anchor > 0 {
            let values = self.values - before;
            self.values += values;
            self.anchors.insert(anchor, (value.clone(), values));
        }
        self.open.last_mut().map_or(&mut self.documents, |open| &mut open.items).push(value);
    }
}

fn depth(value: &Value) -> usize {
    value.children().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

fn place(marker: &Marker) -> Pos {
    Pos { line: marker.line() as u64, column: marker.col() + 1 }
}

fn scalar(text: String, style: ScalarStyle, span: Span) -> Value<'static> {
    let (pos, is_plain) = (place(&span.start), style == ScalarStyle::Plain);
    let quotes = if is_plain { 0 } else { 2 };
    match text.as_bytes() {
        b"~" if is_plain => Value::null(pos),
        word if is_plain
            && (is_null(word)
                || (word.len() <= LONGEST_CELL
                    && word.iter().all(u8::is_ascii_digit)
                    && !matches!(word, [b'0', _, ..]))) =>
        {
            Value { pos, kind: Kind::Scalar(Symbol::of_word(word)) }
        }
        word if span.end.line() == span.start.line() && span.len() == word.len() + quotes => {
            Value::verbatim(text.into_bytes(), pos.right(quotes / 2))
        }
        _ => Value::pinned(text.into_bytes(), pos),
    }
}
