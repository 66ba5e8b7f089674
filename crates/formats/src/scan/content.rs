//! Reads a raw record to the end: its boards, and the answer in its reply.

use crate::answer;
use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::record::Content;
use crate::base::role::Role;
use crate::records::raw_record::{RawAnswer, RawRecord};
use crate::records::roles;

pub(super) fn read(mut record: RawRecord, options: &Options) -> Result<Content, Fault> {
    let (start, reply) = (record.puzzle.start, record.answer.take());
    let mut content = record.read(options)?;
    let (puzzle, alphabet) = (&content.puzzle, Some(content.puzzle.alphabet));
    let answer = match reply {
        Some(RawAnswer::Unread(reply)) => answer::find(reply, puzzle, alphabet, options),
        Some(RawAnswer::Board(board)) => {
            board.ok().and_then(|board| answer::read(board, puzzle, alphabet, options))
        }
        None if options.wants_all(&[Role::Puzzle, Role::Answer]) => {
            return Err(roles::no_answers(start, options));
        }
        None => None,
    };
    content.answer = answer.map(Box::new);
    Ok(content)
}
