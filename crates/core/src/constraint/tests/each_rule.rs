//! One example of each rule, with its sentence.

use super::*;

#[test]
fn each_rule_is_kept_by_one_board_and_broken_alone_by_another() {
    let (new, left) = (Constraint::new, |rule| Constraint::new(rule).outside(0, -1));
    let arrow = |bulb, names| on(Arrow, bulb).with_line(cells(names));
    let cases = [
        (
            new(FallingDiagonal),
            "1",
            "1.............................1",
            "1 appears twice in diagonal 1: r1c1, r4c4",
        ),
        (
            new(RisingDiagonal),
            "1.............................1",
            "........1.......................1",
            "1 appears twice in diagonal 2: r1c9, r4c6",
        ),
        (
            new(AntiKnight),
            "..1...........1",
            "..1..........1",
            "1 appears twice in a knight's move: r1c3, r2c5",
        ),
        (
            new(AntiKing),
            "..1..........1",
            "..1.........1",
            "1 appears twice in a king's move: r1c3, r2c4",
        ),
        (
            on(KillerCage, "11 24"),
            "1...........2",
            "1...........1",
            "1 appears twice in cage 1: r1c1, r2c4",
        ),
        (
            new(DisjointGroups),
            "1...........1",
            "1.............................1",
            "the rule of disjoint groups repeats a value in r1c1 (1) and r4c4 (1)",
        ),
        (
            new(Nonconsecutive),
            "13",
            "12",
            "the nonconsecutive rule forbids a difference of 1 between r1c1 (1) and r1c2 (2)",
        ),
        (
            new(NegativeXv),
            "13",
            "19",
            "the negative XV rule forbids a sum of 10 for r1c1 (1) and r1c2 (9)",
        ),
        (
            new(NegativeRatio),
            "13",
            "63",
            "the negative ratio rule forbids a ratio of 2 between r1c1 (6) and r1c2 (3)",
        ),
        (
            on(ExtraRegion, "11 24"),
            "1...........2",
            "1...........1",
            "extra region 1 repeats a value in r1c1 (1) and r2c4 (1)",
        ),
        (
            on(GivenPencilMarks, "11").with_numbers([2, 7]),
            "7",
            "3",
            "pencil-marked cell 1 does not allow r1c1 (3)",
        ),
        (on(Odd, "11"), "9", "8", "odd cell 1 does not allow r1c1 (8)"),
        (on(Even, "11"), "8", "9", "even cell 1 does not allow r1c1 (9)"),
        (on(Minimum, "12"), "324", "342", "minimum 1 does not rise from r1c2 (4) to r1c1 (3)"),
        (on(Maximum, "12"), "342", "345", "maximum 1 does not fall from r1c2 (4) to r1c3 (5)"),
        (
            on(Difference, "11 12").with_numbers([3]),
            "41",
            "45",
            "difference dot 1 needs a difference of 3 between r1c1 (4) and r1c2 (5)",
        ),
        (
            on(Ratio, "11 12"),
            "48",
            "39",
            "ratio dot 1 needs a ratio of 2 between r1c1 (3) and r1c2 (9)",
        ),
        (
            on(Xv, "11 12").with_numbers([5]),
            "41",
            "46",
            "XV pair 1 needs a sum of 5 for r1c1 (4) and r1c2 (6)",
        ),
        (
            on(Quadruple, "13 14 23 24").with_numbers([1, 1, 2]),
            "..13",
            "..34",
            "quadruple 1 has no room for 1 and 1 and 2 in r1c3 (3), r1c4 (4), r2c3 and r2c4",
        ),
        (
            on(Clone, "11").with_line(cells("24")),
            "1...........1",
            "1...........2",
            "clone 1 needs the same value in r1c1 (1) and r2c4 (2)",
        ),
        (
            arrow("11 12", "12 13 14"),
            "1578",
            "1579",
            "arrow 1 needs a sum of 15, not 16, in r1c1 (1), r1c2 (5), r1c3 (7) and r1c4 (9)",
        ),
        (
            new(LittleKiller).outside(-1, 2).heading(true, false).with_numbers([3]),
            ".1.......2",
            ".3",
            "little killer 1 needs a sum of 3, not at least 4, in r1c2 (3) and r2c1",
        ),
        (
            left(Sandwich).with_numbers([0]),
            ".19",
            "129",
            "sandwich 1 needs a sum of 0, not 2, in r1c1 (1), r1c2 (2) and r1c3 (9)",
        ),
        (
            left(XSum).with_numbers([9]),
            "27",
            "26",
            "X-sum 1 needs a sum of 9, not 8, in r1c1 (2) and r1c2 (6)",
        ),
        (
            left(Skyscraper).with_numbers([2]),
            "319",
            "139",
            "skyscraper 1 needs a count of 2, not 3, in r1c1 (1), r1c2 (3), r1c3 (9), r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9",
        ),
        (
            line(Thermometer, "11 12 13"),
            "357",
            "376",
            "thermometer 1 does not rise from r1c2 (7) to r1c3 (6)",
        ),
        (
            line(SlowThermometer, "13 24"),
            "..3.........3",
            "..3.........2",
            "slow thermometer 1 falls from r1c3 (3) to r2c4 (2)",
        ),
        (
            line(Palindrome, "13 14 24"),
            "..3.........3",
            "..3.........2",
            "palindrome 1 needs the same value in r1c3 (3) and r2c4 (2)",
        ),
        (
            line(Whispers, "11 12"),
            "16",
            "26",
            "whisper 1 needs a difference of at least 5 between r1c1 (2) and r1c2 (6)",
        ),
        (
            line(Renban, "11 12 13 11"),
            "354",
            "3.6",
            "renban 1 cannot hold 3 consecutive values with r1c1 (3) and r1c3 (6)",
        ),
        (
            line(Nabner, "11 12 13"),
            "357",
            "3.4",
            "nabner 1 has consecutive values in r1c1 (3) and r1c3 (4)",
        ),
        (
            line(BetweenLine, "11 12 13"),
            "753",
            "723",
            "between line 1 needs its inner values between its ends, with r1c1 (7), r1c2 (2) and r1c3 (3)",
        ),
        (
            line(Lockout, "11 12 13"),
            "723",
            "623",
            "lockout line 1 needs a difference of at least 4 between r1c1 (6) and r1c3 (3)",
        ),
        (
            line(EntropicLine, "11 12 13 14"),
            "3471",
            "3..4",
            "entropic line 1 needs the same third of the values in r1c1 (3) and r1c4 (4)",
        ),
        (
            line(ModularLine, "11 12 13"),
            "345",
            "3.6",
            "modular line 1 needs different remainders modulo 3 in r1c1 (3) and r1c3 (6)",
        ),
        (
            line(RegionSumLine, "12 13 14"),
            ".347",
            ".348",
            "region sum line 1 has unequal sums, 7 and 8, in r1c2 (3), r1c3 (4) and r1c4 (8)",
        ),
        (
            line(DoubleArrow, "11 12 13"),
            "253",
            "263",
            "double arrow 1 has unequal sums, 5 and 6, in r1c1 (2), r1c3 (3) and r1c2 (6)",
        ),
        (
            line(ZipperLine, "11 12 13"),
            "253",
            "54",
            "zipper line 1 has unequal sums, 4 and at least 6, in r1c2 (4), r1c1 (5) and r1c3",
        ),
        (
            on(ColumnIndexer, "11"),
            "3.1",
            "3.2",
            "column indexer 1 needs 1 where it points, from r1c1 (3) to r1c3 (2)",
        ),
        (
            on(RowIndexer, "12"),
            ".2........1",
            ".2........3",
            "row indexer 1 needs 1 where it points, from r1c2 (2) to r2c2 (3)",
        ),
        (
            on(BoxIndexer, "12"),
            ".4.......2",
            ".4.......3",
            "box indexer 1 needs 2 where it points, from r1c2 (4) to r2c1 (3)",
        ),
    ];
    assert!(cases.iter().map(|case| case.0.rule()).eq(Rule::ALL.iter().copied()));
    for (constraint, kept, broken, sentence) in cases {
        assert!(under([constraint.clone()], &top(kept)).is_valid(), "{constraint:?}");
        let broken = under([constraint], &top(broken));
        assert_eq!(sentences(&broken), [sentence]);
        assert!(!broken.is_valid());
    }
}
