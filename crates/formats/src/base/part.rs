//! What a book says that a board is.

/// The words for a solution, in the languages that most puzzle books have.
const SOLUTION: &str = "solution solutions answer answers lösung lösungen solución soluciones \
    soluzione soluzioni solução soluções oplossing oplossingen 解答 答え";

/// The words that may stand beside one of those in a label. Any other makes it a remark, as in
/// "Solution on page 58" or "Unique solution".
const FILLERS: &str = "to of for the key keys puzzle puzzles sudoku sudokus grid grids board book \
    chapter section part level x very easy medium moderate intermediate hard difficult expert \
    evil extreme beginner zu rätsel de du la";

/// These are fillers before a number, and not in "No solution".
const NUMBER_SIGNS: &str = "no nr n";

/// What a record's title, or a heading above it, says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Its own title calls it a solution.
    Solution,
    /// It is the first board below a heading such as "Solutions", which may only be a line of the
    /// contents.
    BelowSolutions,
    /// It is a game of the puzzle before it, as `[State]` is in a `.sdk` file.
    State,
}

impl Part {
    /// What a board is, if this is its `title`.
    pub(crate) fn of_title(title: &str) -> Option<Self> {
        if title.eq_ignore_ascii_case("[state]") {
            return Some(Self::State);
        }
        let is_label = |word: &str| is_among(word, SOLUTION);
        let label = words(title).find(|word| is_label(word))?;
        let (before, after) = title.split_once(label)?;
        // Solvers print how many there are.
        let is_count = before.trim().parse::<u64>().is_ok()
            || (label.ends_with('s')
                && after.trim_start_matches([':', '=']) != after
                && has_digit(after));
        let is_numbered = has_digit(title);
        let fits = |word| {
            is_label(word)
                || is_among(word, FILLERS)
                || (is_numbered && is_among(word, NUMBER_SIGNS))
        };
        (!is_count && words(title).all(fits)).then_some(Self::Solution)
    }

    /// Whether the `name` of a file or a sheet, which has words of its own, speaks of solutions.
    pub fn is_named_in(name: &str) -> bool {
        words(name).any(|word| is_among(word, SOLUTION))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| {
        known.len() == word.len() && word.chars().flat_map(char::to_lowercase).eq(known.chars())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_told_from_a_remark() {
        for label in [
            "SOLUTIONS",
            "Answer key",
            "Solution to Puzzle No. 17",
            "Sudoku 9x9 #3: answer",
            "Lösung 4",
            "[Solution]",
            "Solutions 1-6",
        ] {
            assert_eq!(Part::of_title(label), Some(Part::Solution), "{label}");
        }
        for remark in [
            "No solution",
            "2 solutions",
            "Solutions: 1",
            "Solution on page 58",
            "Puzzles and solutions",
            "Puzzle 3",
        ] {
            assert_eq!(Part::of_title(remark), None, "{remark}");
        }
    }
}
