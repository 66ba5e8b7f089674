//! NumPy's `.npz` archives of named arrays.

mod member;
mod records;

use crate::base::error::{Error, quote};
use crate::base::options::Options;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::read::archive::Archive;
use crate::read::cap::Cap;
use crate::records::output::Output;
use crate::records::roles::{Chooser, Peers, Roles, two_could_be_meant};
use crate::scan::jobs::Jobs;
use member::Member;
use records::Parts;

/// What a small archive may unpack to. Its arrays are streamed, so this bounds only the time.
const UNPACKED_BYTES: u64 = 1 << 30;

pub(super) fn read(archive: &Archive, jobs: &mut Jobs) -> Result<(), Error> {
    jobs.note_format("npz");
    let options = jobs.options;
    archive.check_size(Cap::new(UNPACKED_BYTES, archive.input.len()))?;
    let members = (0..archive.names.len()).map(|nth| Member::open(archive, nth, options));
    let members = members.collect::<Result<Vec<_>, _>>()?;
    let roles = roles(&members, options)?;
    if let Some(&group) = roles.groups.first() {
        let name = quote(members[group].name);
        return Err(Error::new(format!("the records of an .npz cannot be grouped by {name}")));
    }
    let in_role = |role: Option<usize>| role.map(|nth| &members[nth]);
    if let Some(puzzles) = in_role(roles.puzzle) {
        let answers = in_role(roles.answer).filter(|_| roles.answer != roles.puzzle);
        if let Some(name) = in_role(roles.answer).map(|answers| answers.name.to_owned()) {
            jobs.spawn(0, move |sink| {
                sink.reading().add_column(Role::Answer, &name);
                Ok(())
            })?;
        }
        records::read(&Parts { puzzles, solutions: in_role(roles.solution), answers }, jobs)?;
    }

    let is_chosen = options.puzzle_column.is_some() || options.wants(Role::Answer);
    let others =
        members.iter().filter(|other| roles.puzzle.is_none() || !roles.is_taken(other.nth));
    for other in others {
        other.refuse_rules()?;
        if roles.solution != Some(other.nth) && other.is_note(&members, options)? {
            continue;
        }
        if is_chosen && roles.puzzle.is_some() {
            let boards = other.array.as_ref().map_or(0, |array| array.boards);
            jobs.spawn(0, move |sink| {
                sink.reading().passed_over += boards;
                Ok(())
            })?;
        } else {
            records::read(&Parts { puzzles: other, solutions: None, answers: None }, jobs)?;
        }
    }
    Ok(())
}

/// Arrays get their roles as the columns of a table do.
fn roles(members: &[Member], options: &Options) -> Result<Roles, Error> {
    let names: Vec<_> = members.iter().map(|member| member.name.as_bytes()).collect();
    let holds_boards =
        |nth: usize| members[nth].array.is_ok() && !members[nth].has_note_shape(members);
    let samples: Vec<_> = (0..members.len())
        .map(|nth| {
            Some(Value::pinned(
                b".".repeat(
                    members[nth].array.as_ref().ok().filter(|_| holds_boards(nth))?.size.pow(2),
                ),
                crate::base::place::Pos::START,
            ))
        })
        .collect();
    let values = |nth: usize| samples[nth].iter();
    let chooser =
        Chooser { names: &names, own: names.len(), values, options, peers: Peers::Arrays };
    let roles = chooser.roles().map_err(|fault| fault.into_error(None))?;
    let is_rival = |&&nth: &&usize| !roles.is_taken(nth) && holds_boards(nth);
    if let Some((answer, &rival)) = roles.answer.zip(roles.suspects.iter().find(is_rival)) {
        return Err(
            two_could_be_meant([names[answer], names[rival]], "answer-column").into_error(None)
        );
    }
    Ok(roles)
}
