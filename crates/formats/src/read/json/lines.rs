//! JSON Lines. A line that does not parse is a malformed record.

use std::sync::OnceLock;

use bstr::ByteSlice;

use crate::base::error::{Error, Fault, Severity};
use crate::base::lines::{content_lines, first_line};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::grid::expect::Expect;
use crate::grid::row::as_cells;
use crate::grid::ruled::comment;
use crate::grid::scanner::Scanner;
use crate::read::json::template;
use crate::records::answered::has_replies;
use crate::records::text::{Pieces, pass_over};
use crate::records::walk::Walk;
use crate::scan::chunks::{ChunkReader, read_in_parallel};
use crate::scan::exemplar::LONGEST_EXEMPLAR;
use crate::scan::sink::Sink;
use crate::scan::source::Source;
use crate::scan::tasks::Tasks;
use crate::scan::template::Template;
use crate::syntax::parser::Parser;

/// Enough lines for a majority to mean something.
const SAMPLE_LINES: usize = 32;

/// After so many lines that fit no template, a new one is made, and then after twice as many.
const PATIENCE: usize = 8;

/// Whether most lines of `sample` are each a whole record.
pub(crate) fn is_lines(sample: &[u8]) -> bool {
    let is_whole = |line: &&&[u8]| {
        matches!(line, [b'{', .., b'}'] | [b'[', .., b']'])
            && Parser::new(line, Pos::START).value().is_ok_and(|value| {
                value.as_list().is_none_or(|items| !items.is_empty() && as_cells(&value).is_none())
            })
    };
    let lines: Vec<_> = content_lines(sample).take(SAMPLE_LINES).collect();
    // One line alone is a document, which may be too long to hold.
    let [first, _, ..] = lines[..] else { return false };
    // Of two lines, the second may be cut short only if the first is surely an object.
    let needed = lines.len().max(3) - usize::from(first.starts_with(b"{\""));
    !matches!(first, b"[" | b"{")
        && lines.iter().all(|line| !line.starts_with(b"]"))
        && lines.iter().filter(is_whole).take(needed.div_ceil(2)).count() * 2 >= needed
}

pub(crate) fn read(source: Source, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("json lines");
    let mut values =
        content_lines(&source.sample).flat_map(|line| Parser::new(line, Pos::START).value());
    let has_replies =
        tasks.options.wants(Role::Answer) && values.any(|value| has_replies(&value, tasks.options));
    drop(values);
    read_in_parallel(source, Lines { has_replies, first_template: OnceLock::new() }, tasks)
}

struct Lines {
    has_replies: bool,
    /// Every chunk starts with this, since most files have one layout throughout.
    first_template: OnceLock<Option<Template>>,
}

/// Whether `line` is meant as JSON, and is no title, code fence or board in another layout.
fn is_json(line: &[u8]) -> bool {
    line.starts_with(b"{") || (comment(line).is_none() && line.find_byteset(b"{}[]\"").is_some())
}

impl ChunkReader for Lines {
    fn may_start_chunk(&self, line: &[u8], _: &Options) -> bool {
        is_json(line)
    }

    fn read(&self, mut chunk: &[u8], _: bool, sink: &mut Sink) -> Result<(), Error> {
        let (expect, mut pos) =
            (Expect::new(sink.options), Pos { line: sink.lines + 1, column: 1 });
        let first = sink
            .takes_templates()
            .then(|| self.first_template.get_or_init(|| self.template(chunk, expect)));
        let (mut own, mut plain_lines) = (None, 1);
        while !chunk.is_empty() {
            let read = |line, pos, sink: &mut Sink| {
                _ = self.read_plainly(&chunk[line], &mut { pos }, 1, sink)
            };
            let template = own.as_ref().or(first.and_then(Option::as_ref));
            let len = template
                .map_or(0, |template| template.read(chunk, &mut pos, sink, |_, _, _| {}, read));
            (chunk, plain_lines) = (&chunk[len..], if len > 0 { 1 } else { plain_lines * 2 });
            chunk = &chunk[self.read_plainly(chunk, &mut pos, plain_lines, sink)..];
            if first.is_some() && plain_lines >= PATIENCE {
                own = self.template(chunk, expect);
            }
        }
        sink.lines = pos.line - 1;
        sink.status()
    }
}

impl Lines {
    /// Reads so many `records` from the start of `text`, and returns their length.
    fn read_plainly(&self, text: &[u8], pos: &mut Pos, records: usize, sink: &mut Sink) -> usize {
        let (expect, mut rest) = (Expect::new(sink.options), text);
        for _ in 0..records {
            let (start, (len, mut next @ 1..)) = (*pos, first_line(rest)) else { break };
            pos.line += 1;
            if is_json(&rest[..len]) {
                sink.turn_to(&rest[..len], start);
                let mut walk = Walk::new(expect, self.has_replies, sink);
                read_line(&rest[..len], start, len == next, expect, &mut walk);
            } else {
                while let (len, more @ 1..) = first_line(&rest[next..])
                    && !is_json(&rest[next..next + len])
                {
                    (pos.line, next) = (pos.line + 1, next + more);
                }
                let scanner = Scanner::new(start, expect).within_list();
                sink.turn_to(&rest[..next], start);
                Pieces::new(expect, false).read(scanner, &rest[..next], sink);
            }
            rest = &rest[next..];
        }
        text.len() - rest.len()
    }

    /// The template of the first line of `text`.
    fn template(&self, text: &[u8], expect: Expect) -> Option<Template> {
        let (len, next) =
            Some(first_line(text)).filter(|&(len, next)| len < next && next <= LONGEST_EXEMPLAR)?;
        let value = Parser::new(&text[..len], Pos::START).value().ok()?;
        template::learn(&text[..next], &value, expect.options, |probe| {
            read_line(
                &text[..len],
                Pos::START,
                false,
                expect,
                &mut Walk::new(expect, self.has_replies, probe),
            );
        })
    }
}

/// Reads the one value of a `line`. If it `is_last`, no line end follows it.
fn read_line(line: &[u8], start: Pos, is_last: bool, expect: Expect, walk: &mut Walk) {
    let mut parser = Parser::new(line, start);
    parser.is_one_line = true;
    parser.peek_value();
    let fault = match parser.value() {
        Ok(value) if parser.peek_value().is_none() => {
            pass_over(&parser.comments, expect, walk.out);
            return walk.record(&value);
        }
        Ok(_) => Fault::new(parser.pos, "expected one JSON value on this line, found more"),
        Err(fault) if parser.ran_out && is_last => {
            Fault::fatal(fault.pos, "the input is truncated inside its last record")
        }
        Err(fault) => fault,
    };
    // The reply in it may be right, so this is not the lack of an answer.
    let is_reply = !expect.options.wants(Role::Puzzle);
    let severity = if is_reply && fault.severity == Severity::Malformed {
        Severity::Unsettled
    } else {
        fault.severity
    };
    walk.out.record(Err(Fault { severity, ..fault.in_record_at(start) }));
}
