//! Each variant's diagnostics, and rules that make no sense.

use sudoku_check::{Batch, Board, Cell, Encoding, Error, Rules, Variant};

fn four() -> Rules {
    Rules::classic(4).unwrap()
}

fn cages(cages: &[(u32, &str)]) -> Result<Rules, Error> {
    let cells = |names: &str| {
        names.split_whitespace().map(|name| name.parse().unwrap()).collect::<Vec<Cell>>()
    };
    four().with_cages(cages.iter().map(|&(sum, names)| (sum, cells(names))))
}

#[test]
fn a_board_that_breaks_one_rule_gets_one_sentence() {
    let variant = |variant| four().with_variant(variant);
    let killer = || cages(&[(1, "r4c4"), (5, "r2c3 r1c2")]);
    let cases = [
        (
            variant(Variant::Diagonal),
            "1... .... .... ...1",
            "1 appears twice in diagonal 1: r1c1, r4c4",
        ),
        (
            variant(Variant::Diagonal),
            "...1 .... .... 1...",
            "1 appears twice in diagonal 2: r1c4, r4c1",
        ),
        (
            variant(Variant::Windoku),
            ".... .2.. ..2. ....",
            "2 appears twice in window 1: r2c2, r3c3",
        ),
        (
            variant(Variant::AntiKnight),
            "3... ..3. .... ....",
            "3 appears twice in a knight's move: r1c1, r2c3",
        ),
        (
            variant(Variant::AntiKing),
            "..4. .4.. .... ....",
            "4 appears twice in a king's move: r1c3, r2c2",
        ),
        (
            four().with_regions("bbbacbaaccdacddd".chars()),
            "..1. .1.. .... ....",
            "1 appears twice in region 1: r1c3, r2c2",
        ),
        (
            four().with_unit([Cell::new(3, 3), Cell::new(0, 0)]),
            "1... .... .... ...1",
            "1 appears twice in unit 1: r1c1, r4c4",
        ),
        (killer(), ".1.. ..3. .... ....", "the values add up to 4, not 5, in cage 2: r1c2, r2c3"),
        (
            cages(&[(4, "r1c2 r2c3")]),
            ".2.. ..2. .... ....",
            "2 appears twice in cage 1: r1c2, r2c3",
        ),
        (
            cages(&[(4, "r1c1 r1c2")]),
            "4... .... .... ....",
            "the sum 4 is reached with cells still blank in cage 1: r1c1, r1c2",
        ),
    ];
    for (rules, text, sentence) in cases {
        let board = Board::parse_with(rules.unwrap(), text).unwrap();
        assert!(board.violations().map(|violation| violation.to_string()).eq([sentence]), "{text}");
        assert!(Batch::new(board.rules(), Encoding::VALUES).failures([board.values()]).eq([0]));
        assert!(text.parse::<Board>().unwrap().is_valid());
    }
    let board = Board::parse_with(killer().unwrap(), ".1.. .... .... ....").unwrap();
    assert!((1..=4).filter(|&value| board.allows(Cell::new(1, 2), value)).eq([4]));
}

#[test]
fn rules_that_make_no_sense() {
    let cases = [
        (four().with_regions("aaab".chars()), "expected 16 region symbols, found 4"),
        (
            four().with_regions("aaaabbbbbcccdddd".chars()),
            "the region at r2c1 has 5 cells, and needs 4",
        ),
        (
            Rules::classic(6).unwrap().with_variant(Variant::Windoku),
            "no windoku windows fit a 6×6 board",
        ),
        (cages(&[(3, "r1c1 r5c1")]), "r5c1 is off the 4×4 board"),
        (
            cages(&[(3, "r1c1 r1c2"), (3, "r1c2 r1c3")]),
            "r1c2 is in two cages, or twice in one unit",
        ),
        (cages(&[(8, "r1c1 r1c2")]), "cage 1 cannot add up to 8: distinct values give 3 to 7"),
        (cages(&[(0, "")]), "cage 1 has 0 cells, and may have 1 to 4"),
    ];
    for (rules, message) in cases {
        assert_eq!(rules.unwrap_err().to_string(), message);
    }
}

#[test]
fn regions_are_drawn_in_place_of_boxes() {
    let board =
        Board::new(four().with_regions("aaabcabbccdbcddd".chars()).unwrap(), &[0; 16]).unwrap();
    let expected = "    1   2   3   4
  +-----------+---+
1 | .   .   . | . |
  +---+   +---+   |
2 | . | . | .   . |
  |   +---+---+   |
3 | .   . | . | . |
  |   +---+   +---+
4 | . | .   .   . |
  +---+-----------+
";
    assert_eq!(board.draw(&[], |value| value), expected);
}
