//! NumPy's `.npz` archives of named arrays.

mod named;

use std::sync::Arc;

use crate::base::error::{Error, quote};
use crate::base::options::Options;
use crate::base::place::Medium;
use crate::base::role::Role;
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;
use crate::read::archive::Archive;
use crate::read::npy::array::BoardArray;
use crate::read::npy::header::Header;
use crate::read::npy::records::SideBySide;
use crate::read::npy::stream::ArrayStream;
use crate::records::output::Output;
use crate::records::roles::{Chooser, Peers, Roles, two_could_be_meant};
use crate::scan::cap::Cap;
use crate::scan::tasks::Tasks;
use named::{NamedArray, within};

/// What a small archive may unpack to. Its arrays are streamed, so this bounds only the time.
const UNPACKED_BYTES: u64 = 1 << 30;
/// What an array in Fortran order may unpack to in a small archive. Three may be held at once.
const HELD_BYTES: u64 = 64 << 20;

pub(super) fn read(archive: &Archive, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("npz");
    let (options, cap) = (tasks.options, |least| Cap::new(least, archive.input.len()));
    cap(UNPACKED_BYTES).check("the archive", archive.unpacked_bytes())?;
    let members =
        archive.files.iter().enumerate().map(|(nth, file)| NamedArray::open(file, nth, options));
    let members = members.collect::<Result<Vec<_>, _>>()?;
    let roles = roles(&members, cap(HELD_BYTES), options)?;
    if let Some(&group) = roles.groups.first() {
        let name = quote(members[group].name);
        return Err(Error::new(format!("the records of an .npz cannot be grouped by {name}")));
    }
    let in_role = |role: Option<usize>| role.map(|nth| &members[nth]);
    if let Some(puzzles) = in_role(roles.puzzle) {
        let answers = in_role(roles.answer).filter(|_| roles.answer != roles.puzzle);
        if let Some(answers) = in_role(roles.answer) {
            tasks.reading().add_column(Role::Answer, answers.name);
        }
        read_records(puzzles, [in_role(roles.solution), answers], cap(HELD_BYTES), tasks)?;
    }

    let is_chosen = options.puzzle_column.is_some() || options.wants(Role::Answer);
    let others =
        members.iter().filter(|other| roles.puzzle.is_none() || !roles.is_taken(other.nth));
    for other in others {
        other.refuse_rules()?;
        let is_mask = || {
            let board = other.first_board(cap(HELD_BYTES), options).filter(|_| members.len() > 1);
            board
                .and_then(|board| one_board(&board, Expect::new(options)).ok())
                .is_some_and(|board| board.extent().is_mask)
        };
        if roles.solution != Some(other.nth) && (other.is_note(&members, options)? || is_mask()) {
            continue;
        }
        if is_chosen && roles.puzzle.is_some() {
            let boards = other.array.as_ref().map_or(0, |array| array.boards);
            tasks.spawn(0, move |sink| {
                sink.reading().passed_over += boards;
                Ok(())
            })?;
        } else {
            read_records(other, [None, None], cap(HELD_BYTES), tasks)?;
        }
    }
    Ok(())
}

/// Reads `puzzles` with any solutions and answers `beside` them.
fn read_records(
    puzzles: &NamedArray,
    beside: [Option<&NamedArray>; 2],
    held: Cap,
    tasks: &mut Tasks,
) -> Result<(), Error> {
    let members: Vec<_> = [puzzles].into_iter().chain(beside.into_iter().flatten()).collect();
    let mut files: Vec<_> = members.iter().map(|member| member.file.clone()).collect();
    let (first, mut arrays, mut streams, mut media) =
        (puzzles.array.clone()?, Vec::new(), Vec::new(), Vec::new());
    for (member, file) in members.iter().zip(&mut files) {
        let array = member.array.clone()?;
        if (array.boards, array.size) != (first.boards, first.size) {
            let describe = |member: &NamedArray, BoardArray { boards, size, .. }| {
                format!("{} has {boards} of {size}×{size}", quote(member.name))
            };
            let (first, second) = (describe(puzzles, first), describe(member, array));
            return Err(Error::new(format!("cannot pair the boards: {first}, and {second}")));
        }
        let mut data = file.open()?;
        Header::read(&mut data)?;
        arrays.push(array);
        streams.push(ArrayStream::new(array, data, held)?);
        media.push((member.name.to_owned(), array.medium()));
    }
    let (has_solutions, medium) = (beside[0].is_some(), Medium::Arrays(Arc::new(media)));
    SideBySide { arrays, has_solutions, medium }.read_streams(&mut streams, tasks)?;
    // The array that ended first is the one at fault.
    let mut streams: Vec<_> = streams.into_iter().zip(members).collect();
    streams.sort_by_key(|(stream, _)| stream.boards_taken);
    streams.into_iter().try_for_each(|(stream, member)| {
        stream.finish().map_err(|error| within(member.name, error))
    })
}

/// Arrays get their roles as the columns of a table do.
fn roles(members: &[NamedArray], held: Cap, options: &Options) -> Result<Roles, Error> {
    let names: Vec<_> = members.iter().map(|member| member.name.as_bytes()).collect();
    let sample = |member: &NamedArray| {
        member.first_board(held, options).filter(|_| !member.has_note_shape(members))
    };
    let samples: Vec<_> = members.iter().map(sample).collect();
    let values = |nth: usize| samples[nth].iter();
    let chooser =
        Chooser { names: &names, own: names.len(), values, options, peers: Peers::Arrays };
    let roles = chooser.roles().map_err(|fault| fault.into_error(None))?;
    let is_rival = |&&nth: &&usize| !roles.is_taken(nth) && samples[nth].is_some();
    if let Some((answer, &rival)) = roles.answer.zip(roles.suspects.iter().find(is_rival)) {
        return Err(
            two_could_be_meant([names[answer], names[rival]], "answer-column").into_error(None)
        );
    }
    Ok(roles)
}
