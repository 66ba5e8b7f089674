//! How full boards are, which tells puzzles from solutions where nothing names them.

/// How much of a board is filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// It has a row's worth of blanks, or more.
    Open,
    /// It has fewer: it is a very easy puzzle, or a solution that has lost some values.
    NearlyFull,
    /// It has none.
    Full,
}

impl Fill {
    /// That of a board of this `side` with so many `blanks`.
    pub(crate) fn of(blanks: usize, side: usize) -> Self {
        match blanks {
            0 => Self::Full,
            _ if blanks < side => Self::NearlyFull,
            _ => Self::Open,
        }
    }
}

/// The kinds of boards in some records that have no stored solution. Beside open ones, those that
/// are nearly full may go unnoticed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mix {
    fills: [bool; 3],
    /// Whether a title or a heading names a [part](crate::Part).
    pub has_label: bool,
}

impl Mix {
    pub(crate) fn add(&mut self, fill: Fill) {
        self.fills[fill as usize] = true;
    }

    /// Adds the kinds in `other`.
    pub fn merge(&mut self, other: Self) {
        self.fills = std::array::from_fn(|nth| self.fills[nth] | other.fills[nth]);
        self.has_label |= other.has_label;
    }

    /// Whether some board has this `fill`.
    pub fn has(self, fill: Fill) -> bool {
        self.fills[fill as usize]
    }

    /// How many different fills there are.
    pub fn kinds(self) -> usize {
        self.fills.into_iter().filter(|&is_there| is_there).count()
    }
}
