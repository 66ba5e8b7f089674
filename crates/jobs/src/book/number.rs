//! The number in a caption.

/// A number after one of these is the board's own, and not its level's or its page's.
const LEADS: [&str; 7] = ["#", "no", "nr", "puzzle", "solution", "answer", "sudoku"];

/// The number of the board with this `title`. It may have parts, as `2.14` and a date do.
pub(super) fn number(title: &str) -> Option<&str> {
    let is_in_number = |symbol: char| symbol.is_ascii_digit() || ".-/x×".contains(symbol);
    let numbers = title.split(|symbol| !is_in_number(symbol)).filter_map(|word| {
        let number = word.trim_matches(|symbol: char| !symbol.is_ascii_digit());
        (!number.is_empty() && !number.contains(['x', '×'])).then_some(number)
    });
    let is_led = |number: &&str| {
        let before = &title[..number.as_ptr().addr() - title.as_ptr().addr()];
        let before = before.trim_end_matches([' ', '.']).to_lowercase();
        LEADS.iter().any(|lead| before.ends_with(lead))
    };
    let number = numbers.clone().rfind(is_led).or(numbers.clone().next())?;
    Some(number.trim_start_matches('0'))
}

#[test]
fn the_boards_own_number_is_taken() {
    for title in ["17.", "Puzzle 017 (30 clues)", "9x9 Sudoku #17", "Level 2, No. 17", "Easy 17"] {
        assert_eq!(number(title), Some("17"), "{title}");
    }
    assert_eq!([number("Solution 2-14"), number("Easy 6×6")], [Some("2-14"), None]);
}
