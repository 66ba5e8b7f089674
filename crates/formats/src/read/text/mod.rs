//! Text in any layout, through the scanner.

mod template;

use crate::base::error::Error;
use crate::base::lines::{first_line, lines_backwards, whole_lines};
use crate::base::place::Pos;
use crate::grid::expect::Expect;
use crate::grid::scanner::{Piece, Scanner};
use crate::records::output::Output;
use crate::records::text::Pieces;
use crate::scan::exemplar::LONGEST_EXEMPLAR;
use crate::scan::sink::Sink;
use crate::scan::source::{Source, Standing};
use crate::scan::template::Template;

/// Reads all of `source` with `scanner`.
pub(super) fn read(
    source: Source,
    scanner: Scanner,
    is_among_words: bool,
    sink: &mut Sink,
) -> Result<(), Error> {
    let expect = scanner.expect();
    let pieces = Pieces::new(expect, is_among_words).in_file(source.standing == Standing::Named);
    let mut reader = TextReader { scanner, pieces, expect, template: None };
    let read = source.each_chunk(whole_lines, |text, len, is_last| {
        text.drain(..reader.feed(&text[..len], !is_last, sink));
        sink.status()
    });
    let TextReader { scanner, mut pieces, .. } = reader;
    scanner.finish(&mut |piece| pieces.take(piece, sink));
    pieces.finish(sink);
    read
}

struct TextReader<'a> {
    scanner: Scanner<'a>,
    pieces: Pieces<'a>,
    expect: Expect<'a>,
    template: Option<Template>,
}

impl TextReader<'_> {
    /// As [`Scanner::feed`], but boards that are laid out alike take the shortcut.
    fn feed(&mut self, text: &[u8], more: bool, sink: &mut Sink) -> usize {
        let Self { scanner, pieces, expect, .. } = self;
        sink.turn_to(text, scanner.pos);
        let is_worthwhile = sink.takes_templates() && text.len() > 2 * LONGEST_EXEMPLAR;
        let learn = || is_worthwhile.then(|| template::learn(text, scanner, *expect)).flatten();
        let (template, mut at) = (self.template.take().or_else(learn), 0);
        while let Some(start) =
            template.as_ref().and_then(|template| second_fit(template, &text[at..], *expect))
        {
            let len =
                scanner.feed(&text[at..at + start], true, &mut |piece| pieces.take(piece, sink));
            at += len;
            let Some(template) = template.as_ref().filter(|_| len == start) else { break };
            scanner.flush(&mut |piece| pieces.take(piece, sink));
            let mut pos = scanner.pos;
            let rest = &text[at..];
            let announce =
                |start, pos, sink: &mut Sink| tell_title(&rest[..start], pos, scanner, sink);
            let len = template.read(rest, &mut pos, sink, announce, |record, pos, sink| {
                Pieces::new(*expect, false).read(scanner.fork(pos), &rest[record], sink);
            });
            tell_title(&rest[..len], pos, scanner, sink);
            at += len;
            scanner.pos = pos;
        }
        // One that fitted nothing is of a layout that has ended.
        self.template = template.filter(|_| at > 0);
        at + scanner.feed(&text[at..], more, &mut |piece| pieces.take(piece, sink))
    }
}

/// Tells `sink` of the title that `text` may end with, just above `pos`. A template takes that as
/// the end of the record before.
fn tell_title(text: &[u8], pos: Pos, scanner: &Scanner, sink: &mut Sink) {
    let has_words =
        |(_, (_, line)): &(u64, (usize, &[u8]))| line.iter().any(u8::is_ascii_alphanumeric);
    if let Some((up, (_, line))) = (1..).zip(lines_backwards(text)).find(has_words) {
        scanner.fork(Pos { line: pos.line - up, ..pos }).read(line, &mut |piece| {
            if let Piece::Prose(text, pos) | Piece::Comment(text, pos) = piece {
                sink.line_above(text, pos);
            }
        });
    }
}

/// Where the first record starts that fits `template`, and follows one that does.
/// No rows above it can then be a part of it.
fn second_fit(template: &Template, text: &[u8], expect: Expect) -> Option<usize> {
    let next_line =
        |&at: &usize| Some(at + first_line(&text[at..]).1).filter(|&next| next < text.len());
    std::iter::successors(Some(0), next_line).find_map(|at| {
        let second = at + template.fit(&text[at..], expect)?;
        template.fit(&text[second..], expect).map(|_| second)
    })
}
