//! The parts that a record can have.

/// What a field of a record is taken for. A caller [asks for](crate::Options::roles) those that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// The board. Without this role, each record is an answer to a puzzle that is elsewhere.
    Puzzle,
    /// Words or a chat, in which the puzzle may stand.
    Prompt,
    /// A stored solution, or a solver's entries. If it is no board, the record is malformed.
    Solution,
    /// A stored solution that is only compared with. If it is no board, it is left out.
    Reference,
    /// A model's reply.
    Answer,
    /// What names the record.
    Id,
    /// What [people would call it](crate::Record::title).
    Title,
    /// One of the [group columns](crate::Options::group_columns). They are always read.
    Group,
    /// The record's own rules. They are always read.
    Rules,
    /// A board in a field that has no other role. If it breaks a rule, the input has no verdict.
    Spare,
    /// A field that has no other role, [as text](crate::Record::other_columns).
    Unused,
}

impl Role {
    /// Every board of a record, and its title.
    pub const BOARDS: &[Self] = &[Self::Puzzle, Self::Solution, Self::Spare, Self::Title];
    /// A puzzle that was put to a model, and the model's answers.
    pub const ANSWERED: &[Self] =
        &[Self::Puzzle, Self::Prompt, Self::Reference, Self::Answer, Self::Id];
}
