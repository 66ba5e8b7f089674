//! NumPy's `.npz` archives of named arrays.

mod named;
mod records;

use crate::base::error::{Error, quote};
use crate::base::hint::Hint;
use crate::base::options::Options;
use crate::base::reading::Role;
use crate::read::archive::Archive;
use crate::read::cap::Cap;
use crate::records::output::Output;
use crate::records::roles::{Named, Others, Roles, two_could_be_meant};
use crate::scan::tasks::Tasks;
use crate::syntax::value::Value;
use named::NamedArray;
use records::Parts;

/// What a small archive may unpack to. Its arrays are streamed, so this bounds only the time.
const UNPACKED_BYTES: u64 = 1 << 30;

pub(super) fn read(archive: &Archive, tasks: &mut Tasks) -> Result<(), Error> {
    tasks.note_format("npz");
    let options = tasks.options;
    archive.check_size(Cap::new(UNPACKED_BYTES, archive.input.len()))?;
    let members = (0..archive.names.len()).map(|nth| NamedArray::open(archive, nth, options));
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
            tasks.spawn(0, move |sink| {
                sink.reading().add_column(Role::Answer, &name);
                Ok(())
            })?;
        }
        records::read(&Parts { puzzles, solutions: in_role(roles.solution), answers }, tasks)?;
    }

    let is_chosen = options.puzzle_column.is_some() || options.answers.is_some();
    let others =
        members.iter().filter(|other| roles.puzzle.is_none() || !roles.is_taken(other.nth));
    for other in others {
        other.refuse_rules()?;
        if roles.solution != Some(other.nth) && other.is_note(&members, options)? {
            continue;
        }
        if is_chosen && roles.puzzle.is_some() {
            let boards = other.array.as_ref().map_or(0, |array| array.boards);
            tasks.spawn(0, move |sink| {
                sink.reading().passed_over += boards;
                Ok(())
            })?;
        } else {
            records::read(&Parts { puzzles: other, solutions: None, answers: None }, tasks)?;
        }
    }
    Ok(())
}

/// Arrays get their roles as the columns of a table do.
fn roles(members: &[NamedArray], options: &Options) -> Result<Roles, Error> {
    let names: Vec<_> = members.iter().map(|member| member.name.as_bytes()).collect();
    let holds_boards =
        |nth: usize| members[nth].array.is_ok() && !members[nth].has_note_shape(members);
    let any = |nth, _: &dyn Fn(&Value) -> bool| holds_boards(nth);
    let named = Named { names: &names, any, options, others: Others::AreAlike };
    let mut roles = named.roles().map_err(|fault| fault.into_error(None))?;
    // With no known name, one array of boards beside the solutions can only be their puzzles.
    if roles.puzzle.is_none() && roles.solution.or(roles.answer).is_some() {
        let mut free = (0..members.len()).filter(|&nth| !roles.is_taken(nth) && holds_boards(nth));
        let (first, second) = (free.next(), free.next());
        if second.is_some() {
            let error = Error::new("several arrays could be the puzzles");
            return Err(error.with_hint(Hint::option("puzzle-column")));
        }
        roles.puzzle = first;
    }
    let is_rival = |&&nth: &&usize| !roles.is_taken(nth) && holds_boards(nth);
    if let Some((answer, &rival)) = roles.answer.zip(roles.suspects.iter().find(is_rival)) {
        return Err(
            two_could_be_meant([names[answer], names[rival]], "answer-column").into_error(None)
        );
    }
    Ok(roles)
}
