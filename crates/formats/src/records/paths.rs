//! Dotted paths, which lead from a field through its objects, its lists and any JSON in its text.

use crate::base::limits::TEXT_NESTING;
use crate::base::options::Options;
use crate::base::role::Role;
use crate::base::value::{Kind, Value};
use crate::records::chat;
use crate::records::log_names::{self, Rank, is_suggestive};
use crate::records::names::{below, is_among, is_chosen};
use crate::records::roles;
use crate::records::rule_names::Key;
use crate::syntax::parser::embedded;

/// A record has a handful of nested fields that could have a role. With more, it is a collection.
const MOST_PATHS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// All of it, as in `doc.puzzle`.
    pub name: Box<[u8]>,
    /// The field that it starts at.
    pub top: usize,
    /// Where in the name the keys below that field start.
    keys_start: usize,
}

impl Path {
    /// The paths that could have a role: those that the user chose, and those with a known name.
    /// `values` gives some of what stands under each of the `names`.
    pub fn all<'v, I: Iterator<Item = &'v Value<'v>>>(
        names: &[&[u8]],
        values: impl Fn(usize) -> I,
        options: &Options,
    ) -> Vec<Self> {
        let has_reply = options.wants_talk() && names.iter().any(|name| Rank::of(name).is_some());
        let mut search = PathSearch {
            has_reply,
            paths: Vec::new(),
            name: Vec::new(),
            top: 0,
            keys_start: 0,
            options,
        };
        let is_literal = |chosen: &&str| names.iter().any(|name| is_chosen(name, chosen));
        for chosen in options.chosen_columns().filter(|chosen| !is_literal(chosen)) {
            let paths = names.iter().enumerate().filter_map(|(top, name)| {
                let keys = below(name, chosen.as_bytes())?;
                Some(Self {
                    name: chosen.as_bytes().into(),
                    top,
                    keys_start: chosen.len() - keys.len(),
                })
            });
            let leads_on = |path: &Self| values(path.top).any(|value| path.follow(value).is_some());
            search.paths.extend(paths.filter(leads_on).take(1));
        }
        if options.wants_talk() || !search.paths.is_empty() {
            for (top, name) in names.iter().enumerate() {
                for value in values(top).filter(|value| may_nest(value)) {
                    (search.name, search.top, search.keys_start) =
                        (name.to_vec(), top, name.len() + 1);
                    search.field(value, false);
                }
            }
        }
        search.paths
    }

    /// What it leads to from the value of its `top` field. Through a list, it leads to a list.
    pub fn follow<'v>(&self, top: &'v Value) -> Option<Value<'v>> {
        follow(top, &self.name[self.keys_start..], 0)
    }
}

/// What `path` leads to, if it starts at the field with this `name` and `value`.
pub(super) fn at<'v>(name: &[u8], value: &'v Value, path: &str) -> Option<Value<'v>> {
    if is_chosen(name, path) {
        Some(value.borrowed())
    } else {
        follow(value, below(name, path.as_bytes())?, 0)
    }
}

fn may_nest(value: &Value) -> bool {
    let first = value.as_list().and_then(<[_]>::first).unwrap_or(value);
    first.as_object().is_some()
        || first.as_text().is_some_and(|text| text.starts_with(b"{") || text.starts_with(b"[{"))
}

fn follow<'v>(value: &'v Value, keys: &[u8], texts: u8) -> Option<Value<'v>> {
    match &value.kind {
        Kind::Object(members) => {
            let literal = members.iter().find(|member| member.name.eq_ignore_ascii_case(keys));
            literal.map(|member| member.value.borrowed()).or_else(|| {
                members
                    .iter()
                    .find_map(|member| follow(&member.value, below(&member.name, keys)?, texts))
            })
        }
        // The contents of a chat are no samples, and not all of them are the model's.
        Kind::List(_)
            if !keys.contains(&b'.')
                && is_among(keys, chat::CONTENTS)
                && chat::messages(value).is_some() =>
        {
            Some(value.borrowed())
        }
        Kind::List(items) => {
            let found: Vec<_> = items.iter().map(|item| follow(item, keys, texts)).collect();
            let is_there = items.is_empty() || found.iter().any(Option::is_some);
            let list = |items| Value { pos: value.pos, kind: Kind::List(items) };
            // Messages from several items are no chat.
            let item = |found: Option<Value<'v>>| match found {
                Some(message) if chat::is_message(&message) => list(vec![message]),
                found => found.unwrap_or_else(|| Value::null(value.pos)),
            };
            is_there.then(|| list(found.into_iter().map(item).collect()))
        }
        Kind::Text { .. } if texts < TEXT_NESTING => {
            follow(&embedded(value)?, keys, texts + 1).map(Value::into_owned)
        }
        _ => None,
    }
}

/// A search for known names.
struct PathSearch<'o> {
    paths: Vec<Path>,
    /// The path so far.
    name: Vec<u8>,
    top: usize,
    keys_start: usize,
    /// Whether the record has a reply at its top.
    has_reply: bool,
    options: &'o Options,
}

impl PathSearch<'_> {
    /// Looks below `value`, unless it means something as a whole.
    fn field(&mut self, value: &Value, is_in_list: bool) {
        let name = &self.name;
        let is_whole = Key::of(name) != Key::Plain
            || Rank::of(name).is_some()
            || is_suggestive(name)
            || log_names::is_prompt(name)
            || chat::messages(value).is_some();
        match embedded(value).as_ref().unwrap_or(value) {
            _ if is_whole => {}
            Value { kind: Kind::List(items), .. } => {
                items.iter().for_each(|item| self.keys(item, true))
            }
            object => self.keys(object, is_in_list),
        }
    }

    fn keys(&mut self, object: &Value, is_in_list: bool) {
        let (members, len) = (object.as_object().unwrap_or_default(), self.name.len());
        let has = |test: &dyn Fn(&[u8]) -> bool| members.iter().any(|member| test(&member.name));
        // Such an object is a record of its own.
        if has(&|name| roles::is_puzzle(name, self.options))
            && (is_in_list || (has(&Rank::is_plain) && !self.has_reply))
        {
            return;
        }
        for member in members {
            if self.paths.len() >= MOST_PATHS {
                break;
            }
            self.name.extend(b".".iter().chain(member.name.iter()));
            // A list gives the samples of a reply, and no one puzzle or solution.
            let has_meaning = match is_in_list {
                true => self.options.wants(Role::Answer) && Rank::of(&member.name).is_some(),
                false => roles::has_meaning(&member.name, self.options),
            };
            if has_meaning
                && !self.paths.iter().any(|path| path.name.eq_ignore_ascii_case(&self.name))
            {
                let Self { top, keys_start, .. } = *self;
                self.paths.push(Path { name: self.name[..].into(), top, keys_start });
            }
            if may_nest(&member.value) {
                self.field(&member.value, is_in_list);
            }
            self.name.truncate(len);
        }
    }
}
