//! Advice as data, so that each front end can word it in terms of its own controls.

use std::fmt;

use sudoku_check::Variant;

/// What would likely settle a failure: some options, any one of which will do.
///
/// It prints in the command's words, as in `pass --size 16 or --size 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// What must be so for the advice to apply, or be done first.
    preface: Option<&'static str>,
    /// Each option's name, and its value if that is known.
    choices: Vec<(&'static str, Option<String>)>,
}

/// How the users of a front end write an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionStyle {
    /// `--puzzle-column 2`, for a command.
    Flag,
    /// `puzzle_column="2"`, for Python.
    Keyword,
    /// `puzzleColumn: "2"`, for JavaScript.
    Property,
}

impl OptionStyle {
    /// The name in this style of the option that a command calls `name`, with no dashes in front.
    pub fn name(self, name: &str) -> String {
        match (self, name.split_once('-')) {
            (Self::Flag, _) => format!("--{name}"),
            (_, None) => name.into(),
            (Self::Keyword, Some((first, second))) => format!("{first}_{second}"),
            (Self::Property, Some((first, second))) => {
                let (initial, rest) = second.split_at_checked(1).unwrap_or_default();
                format!("{first}{}{rest}", initial.to_uppercase())
            }
        }
    }

    fn setting(self, name: &str, value: Option<&str>) -> String {
        match (self, self.name(name), value) {
            (Self::Flag, name, None) => name,
            (_, name, None) => format!("`{name}`"),
            (Self::Flag, name, Some(value)) => format!("{name} {value}"),
            (Self::Keyword, name, Some(value)) => format!("`{name}={value:?}`"),
            (Self::Property, name, Some(value)) => format!("`{name}: {value:?}`"),
        }
    }
}

impl Hint {
    /// An option whose value only the user can know.
    pub fn option(name: &'static str) -> Self {
        Self { preface: None, choices: vec![(name, None)] }
    }

    /// An option with its value, which must be safe to print.
    pub fn setting(name: &'static str, value: impl fmt::Display) -> Self {
        Self { preface: None, choices: vec![(name, Some(value.to_string()))] }
    }

    pub(crate) fn variant(variant: Variant) -> Self {
        Self::setting("variant", variant.name()).after("if it applies to every board")
    }

    /// Something to do that no option does.
    pub(crate) fn action(advice: &'static str) -> Self {
        Self { preface: Some(advice), choices: Vec::new() }
    }

    /// This with the options of `other` too.
    pub fn or(mut self, other: Self) -> Self {
        self.choices.extend(other.choices);
        self
    }

    /// This with words in front that say when it applies.
    pub fn after(self, preface: &'static str) -> Self {
        Self { preface: Some(preface), ..self }
    }

    /// Each option's name on the command line with no dashes, and its value if that is known.
    pub fn choices(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.choices.iter().map(|(name, value)| (*name, value.as_deref()))
    }

    /// The advice in words, with its options in this `style`.
    pub fn worded(&self, style: OptionStyle) -> String {
        let choices: Vec<_> =
            self.choices().map(|(name, value)| style.setting(name, value)).collect();
        let choices = (!choices.is_empty()).then(|| format!("pass {}", choices.join(" or ")));
        Vec::from_iter(self.preface.into_iter().chain(choices.as_deref())).join(", ")
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(OptionStyle::Flag))
    }
}

/// A `cause`, and then any `hint`.
pub(crate) fn advised(cause: &str, hint: Option<&Hint>, style: OptionStyle) -> String {
    hint.map_or_else(|| cause.into(), |hint| format!("{cause}; {}", hint.worded(style)))
}
