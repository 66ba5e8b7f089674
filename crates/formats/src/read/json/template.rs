//! The template of a record of JSON.

use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::value::{Kind, Member, Value};
use crate::grid::expect::Expect;
use crate::grid::one_board::are_several;
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::scan::exemplar::{Exemplar, Probe};
use crate::scan::template::{Hole, Template};

/// The template of `text`, which parses from [`Pos::START`] as `value`, and which `read` reads
/// plainly.
pub(super) fn learn(
    text: &[u8],
    value: &Value,
    options: &Options,
    read: impl FnOnce(&mut Probe),
) -> Option<Template> {
    let exemplar = Exemplar::new(text, options, read)?;
    let members = value.as_object().unwrap_or_default();
    let mut holes = Vec::new();
    // Beside a collection, other keys may hold records of their own.
    let is_one_board = |value: &Value| match value.as_list() {
        Some(items) => matches!(are_several(items, Expect::new(options)), Ok(false)),
        None => value.as_text().is_some(),
    };
    let mut puzzles =
        members.iter().filter(|member| roles::is_puzzle(&member.name, options)).peekable();
    if options.chosen_columns().all(|column| !column.contains('.'))
        && puzzles.peek().is_some()
        && puzzles.all(|member| is_one_board(&member.value))
    {
        add_holes(members, options, &mut holes);
    }
    let holes: Vec<_> =
        holes.into_iter().filter_map(|(pos, hole)| Some((exemplar.offset(pos)?, hole))).collect();
    let names = Vec::from_iter(members.iter().map(|member| &*member.name));
    let title =
        roles::title(&names, options).and_then(|nth| exemplar.offset(members[nth].value.pos));
    exemplar.template(holes, title)
}

/// Adds the values among `members` whose keys give them no bearing on the record.
fn add_holes(members: &[Member], options: &Options, holes: &mut Vec<(Pos, Hole)>) {
    for Member { name, value } in members {
        // Numbered keys may be the cells of a board.
        let is_named = name.last().is_some_and(u8::is_ascii_alphabetic);
        if is_named && Key::of(name) == Key::Plain && !roles::is_known(name, options) {
            match &value.kind {
                Kind::Scalar(_) => holes.push((value.pos, Hole::Word)),
                Kind::Text { .. } => holes.push((value.pos, Hole::Text)),
                Kind::Object(members) => add_holes(members, options, holes),
                Kind::List(_) | Kind::Streamed => {}
            }
        }
    }
}
