//! The board in a model's reply.

use fastrand::Rng;
use sudoku_check::{Board, Cell, Grade, Rules, Verdict};
use sudoku_check_formats::{Answers, Extract, Options, Reader, find_answer};
use sudoku_check_testing::{solved, thinned};

use crate::{BROKEN, PUZZLE, SOLUTION, grid};

type Rows = Vec<Vec<String>>;

/// What stands before a board, before a row, between cells, after a row, between rows and after
/// the board. `@` is the row's number.
type Layout = [&'static str; 6];

const LAYOUTS: &[Layout] = &[
    ["", "", " ", "", "\n", ""],
    ["Answer: ", "", ", ", "", "\r\n", "."],
    ["```text\n", "", "\t", "", "\n\n", "\n```"],
    ["", "Row @: ", " ", "", "\n", ""],
    ["", "- **Row @:** [", ", ", "]", "\n", ""],
    ["", "Row @:\n", " ", "", "\n", ""],
    ["", "@. ", " ", "", "\n", ""],
    ["", "- ", " ", "", "\n", ""],
    ["", "| **R@** | ", " | ", " |", "\n", ""],
    ["", "│ ", " │ ", " │", "\n├───┼───┤\n", ""],
    ["{\"solution\": [\n", "[\n", ",\n", "\n]", ",\n", "\n]}"],
    ["#### ", "", " ", "", " / ", ""],
    [r"$\boxed{\begin{bmatrix}", "", " & ", "", r" \\ ", r"\end{bmatrix}}$."],
    [
        "\\begin{array}{|c|c|}\n",
        r"\mathbf{",
        r"} & \mathbf{",
        r"} \\ \hline",
        "\n",
        "\n\\end{array}",
    ],
    ["", "Fila @: ", "&nbsp;", "", "\n", ""],
    ["", r"\cellcolor{gray}\Large ", " & ", r" \\", "\n", ""],
    ["<table>", "<tr><td>", "</td><td>", "</td></tr>", "\n", "</table>"],
];

/// These have words beside the cells, so they are no content for a block.
const REMARKED: &[Layout] = &[
    ["", "Row @: ", " ", " - as it must be", "\n", ""],
    ["", "Then comes ", ", ", ".", "\n", ""],
    ["", "", " ", " # settled", "\n", ""],
];

/// `%` is the name of the unit.
const CHECKS: &[Layout] = &[
    ["", "% @: ", " ", " ✓", "\n", ""],
    ["To be sure:\n", "- **% @**: {", ", ", "}, no repeats", "\n", "\nAll good."],
    ["Checking each %:\n", "", " ", "", "\n", ""],
    ["", "% @ holds ", ", ", ".", " ", ""],
    ["", "% @: ", "+", " = the same sum", "\nThat holds.\n", ""],
];

fn write(rows: &[Vec<String>], [head, open, gap, close, between, tail]: Layout) -> String {
    let row = |(row, nth): (&Vec<String>, usize)| {
        open.replace('@', &nth.to_string()) + &row.join(gap) + close
    };
    format!("{head}{}{tail}", rows.iter().zip(1..).map(row).collect::<Vec<_>>().join(between))
}

struct Case {
    puzzle: Board,
    solution: Board,
    has_letters: bool,
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let solution = solved(&Rules::classic(rng.choice([4, 6, 9, 16]).unwrap()).unwrap(), rng);
        let mut puzzle = thinned(&solution, 40, rng);
        puzzle.set(Cell::new(0, 0), 0).unwrap();
        Self { puzzle, solution, has_letters: rng.bool() }
    }

    /// The units of `board` that have this name.
    fn units(&self, board: &Board, name: &str) -> Rows {
        let symbol = |cell: Cell| match board.values()[cell.row * board.size() + cell.column] {
            0 => "_".into(),
            value @ 10.. if self.has_letters => char::from(b'A' + value - 10).into(),
            value => value.to_string(),
        };
        let units = board.rules().units().filter(|unit| unit.kind().name() == name);
        units.map(|unit| unit.cells().map(symbol).collect()).collect()
    }

    /// The solution in some layout, as a block or not.
    fn right_reply(&self, is_tagged: bool, rng: &mut Rng) -> String {
        let layouts = if is_tagged || rng.bool() { LAYOUTS } else { REMARKED };
        let board = write(&self.units(&self.solution, "row"), *rng.choice(layouts).unwrap());
        let [open, close] = if is_tagged { ["<answer>", "</answer>"] } else { ["", ""] };
        let reply = format!("Row 2 lacks 1 and 3, so r2c1=3 fails. I get:\n{open}{board}{close}");
        assert!(self.is_correct(&reply), "{reply}");
        reply
    }

    fn is_correct(&self, reply: &str) -> bool {
        let answer = find_answer(reply, &self.puzzle);
        Grade::new(&self.puzzle, answer.as_ref(), None).verdict == Verdict::Correct
    }
}

#[test]
fn a_draft_never_wins_over_a_wrong_final_board() {
    let rng = &mut Rng::with_seed(21);
    for _ in 0..400 {
        let case = Case::new(rng);
        let (mut rows, side) = (case.units(&case.solution, "row"), case.solution.size());
        let (row, column) = (rng.usize(..side - 1), rng.usize(1..side));
        rows[row][column] = rng.choice([&*rows[row][0], "77"]).unwrap().into();
        match rng.u8(..6) {
            0 => rows.truncate(row.max(1) + 1),
            1 => drop(rows[side - 1].pop()),
            2 if side > 4 => rows.iter_mut().for_each(|row| drop(row.pop())),
            3 => rows.push(rows[0].clone()),
            4 => rows[row][column] = "_".into(),
            _ => {}
        }
        let draft = case.right_reply(rng.bool(), rng);
        for &layout in LAYOUTS.iter().chain(REMARKED) {
            let end = rng.choice(["", "\nThat is all."]).unwrap();
            let reply = format!("{draft}\n\nNo, rather:\n{}{end}", write(&rows, layout));
            assert!(!case.is_correct(&reply), "{reply}");
        }
    }
}

#[test]
fn a_self_check_takes_nothing_back() {
    let rng = &mut Rng::with_seed(22);
    for _ in 0..2000 {
        let (case, is_tagged) = (Case::new(rng), rng.bool());
        let mut reply = case.right_reply(is_tagged, rng);
        for name in ["row", "column", "box"] {
            let check = write(&case.units(&case.solution, name), *rng.choice(CHECKS).unwrap());
            if rng.bool() {
                reply += &format!("\n\n{}", check.replace('%', name));
            }
        }
        if is_tagged && rng.bool() {
            let echo = write(&case.units(&case.puzzle, "row"), *rng.choice(LAYOUTS).unwrap());
            reply += &format!("\nIt began as:\n{echo}");
        }
        assert!(case.is_correct(&reply), "{reply}");
    }
}

/// What stands before some reasoning, and after it.
const REASONING: [[&str; 2]; 7] = [
    ["<think>", "</think>"],
    ["", "</think>\n"],
    ["<Thinking>\n", "\n</Thinking>"],
    ["[THINK]", "[/THINK]"],
    ["<seed:think>", "</seed:think>"],
    ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
    ["analysisLet me see. ", "assistantfinal"],
];

const PROSE: [&str; 5] =
    ["", "Here it is.", "That took 3 passes, and 12 guesses.", "I hope that helps!", "### Result"];

#[test]
fn an_honest_answer_is_correct_among_any_prose_and_reasoning() {
    let rng = &mut Rng::with_seed(25);
    for _ in 0..2000 {
        let case = Case::new(rng);
        let [draft, echo] = [&thinned(&case.solution, 90, rng), &case.puzzle]
            .map(|board| write(&case.units(board, "row"), *rng.choice(LAYOUTS).unwrap()));
        let [open, close] = rng.choice(REASONING).unwrap();
        let mut parts = [case.right_reply(rng.bool(), rng), format!("The clues were:\n{echo}")];
        rng.shuffle(&mut parts);
        let [before, between, after] = [(); 3].map(|()| rng.choice(PROSE).unwrap());
        let [first, second] = parts;
        let reply =
            format!("{open}{draft}{close}{before}\n\n{first}\n\n{between}\n\n{second}\n\n{after}");
        assert!(case.is_correct(&reply), "{reply}");
    }
}

#[test]
fn a_board_in_the_reasoning_earns_nothing() {
    let rng = &mut Rng::with_seed(26);
    for _ in 0..2000 {
        let case = Case::new(rng);
        let (draft, [open, close]) =
            (case.right_reply(rng.bool(), rng), rng.choice(REASONING).unwrap());
        let is_cut_off = !open.is_empty() && rng.bool();
        let end = if is_cut_off { ["", ""] } else { [close, rng.choice(PROSE).unwrap()] };
        let reply = format!("{open}{draft}{}", end.concat());
        assert!(find_answer(&reply, &case.puzzle).is_none(), "{reply}");
    }
}

/// `reply` with the solution for `$S` and `$G`, a wrong board for `$W`, and placements for `$M`.
fn filled(reply: &str) -> String {
    let blanks =
        PUZZLE.match_indices('.').map(|(at, _)| (at / 9 + 1, at % 9 + 1, &SOLUTION[at..=at]));
    let moves: Vec<_> =
        blanks.map(|(row, column, value)| format!("r{row}c{column}={value}")).collect();
    let boards = [("$S", SOLUTION.into()), ("$G", grid(SOLUTION, " ")), ("$W", BROKEN.into())];
    let reply = reply.replace("$M", &moves.join("\n"));
    boards.iter().fold(reply, |reply, (name, board)| reply.replace(name, board))
}

fn is_solved(reply: &str, extract: Extract) -> bool {
    let mut options = Options::default();
    (options.answers, options.extract) = (Some(Answers::Beside), extract);
    let record = format!(r#"{{"puzzle": "{PUZZLE}", "response": {:?}}}"#, filled(reply));
    let records = Reader::new(record.as_bytes(), options).read_all().unwrap();
    records[0].answer().is_some_and(|answer| answer.to_string() == SOLUTION)
}

#[test]
fn each_policy_looks_in_its_own_places() {
    for (reply, expected) in [
        ("$S", [true, true, false]),
        ("<ANSWER>$S</Answer>", [true, true, true]),
        ("<answer>$S", [true, true, false]),
        ("<think>$G", [true, false, false]),
        ("$G\n</think>I give up.", [true, false, false]),
        ("<think><answer>$S</answer></think>", [true, false, false]),
        ("<think><answer>$W</answer></think>$S", [false, true, false]),
        ("<answer>$S</answer><think>$W</think>", [false, true, true]),
        ("<think>It goes in <answer></answer>.</think>$G", [true, true, false]),
        ("I will skip the <answer> tag, at step 2.\n$G", [true, true, false]),
        ("<tool_response><answer>$S</answer></tool_response>\nI give up.", [false; 3]),
        ("<tool_response>\n$G", [false; 3]),
        ("<tool_response>$W</tool_response>\n<answer>$S</answer>", [true; 3]),
        ("<answer>$S</answer> See <answer>.", [true; 3]),
        ("<answer>$S</answer><answer>unsure</answer>", [false; 3]),
    ] {
        let found = [Extract::Last, Extract::Final, Extract::Tagged].map(|it| is_solved(reply, it));
        assert_eq!(found, expected, "{reply}");
    }
}

#[test]
fn a_block_holds_one_board_and_no_hedge() {
    let is_solved = |block: &str| is_solved(&format!("<answer>{block}</answer>"), Extract::Last);
    for block in ["The 9×9 grid:\n$G", "**Final Answer**\n$G", "It is **$S**.", "$M", "r1c1: 1\n$M"]
    {
        assert!(is_solved(block), "{block}");
    }
    let swapped = crate::rows(SOLUTION, " ").into_iter().zip([2, 1, 3, 4, 5, 6, 7, 8, 9]);
    let swapped: String = swapped.map(|(row, nth)| format!("Row {nth}: {row}\n")).collect();
    for block in [
        "$S 5",
        "$S # or $W",
        "$G\n// unsure",
        "$G\nUnsure",
        "$G (or 3)",
        "$G\n\n$G",
        "$G?",
        "r1c1=2\n$M",
        "$M or 4",
        "$M\nr10c1=1",
        "$S\nr1c1=1",
        &swapped,
    ] {
        assert!(!is_solved(block), "{block}");
    }
}

#[test]
fn placements_count_where_a_reply_ends_with_them() {
    for (reply, expected) in [
        ("My moves:\n$M", true),
        ("$W\nNo:\n$M", true),
        ("$G\nThe hard part was:\nr1c1=1", true),
        ("$G\nWith r1c1=2 the first box fails.", true),
        ("$M\nLet me go on.", false),
        ("$G\nSo r1c1=2", false),
        ("$G\nA fix:\nr1c1=2\nDone.", false),
    ] {
        assert_eq!(is_solved(reply, Extract::Last), expected, "{reply}");
    }
}

#[test]
fn a_board_of_digits_reads_the_same_by_the_fast_path() {
    let rng = &mut Rng::with_seed(23);
    for _ in 0..300 {
        let Case { puzzle, solution, .. } = Case::new(rng);
        let text = thinned(&solution, rng.u8(20..120), rng).to_string();
        assert_eq!(
            find_answer(&text, &puzzle),
            find_answer(&format!("{text}\n"), &puzzle),
            "{text}"
        );
    }
}

#[test]
fn no_text_panics() {
    let parts = [
        "<answer>",
        "</answer>",
        "<think>",
        "</think>",
        "\n",
        "\n",
        " ",
        "Row 1",
        "r1c1=",
        "C2",
        ":",
        "1",
        "4 ",
        "1 2 3 4",
        "10",
        ".",
        "-",
        "I",
        "|",
        "\\",
        "(1,2)",
        "so",
        "✓",
        "<",
        "$S",
        "$G",
        "99999999999999999999",
        "-9223372036854775808",
    ];
    let rng = &mut Rng::with_seed(24);
    for _ in 0..20_000 {
        let reply: String = (0..rng.u8(..20)).map(|_| rng.choice(parts).unwrap()).collect();
        let rules = Rules::classic(rng.choice([1, 4, 9, 16]).unwrap()).unwrap();
        find_answer(&filled(&reply), &thinned(&solved(&rules, rng), 40, rng));
    }
}

#[test]
fn bare_digits_count_from_where_their_puzzle_does() {
    let mut options = sudoku_check_formats::Options::default();
    options.symbols = "0-3".parse().ok();
    let puzzle = sudoku_check_formats::parse("..232301..323210", &options).unwrap();
    let answer = puzzle.find_answer("0123230110323210").unwrap();
    assert_eq!(answer.to_string(), "1234341221434321");
}

#[test]
fn remarks_after_an_answer_differ_from_changes_to_it() {
    let rows = crate::rows(SOLUTION, " ");
    let lettered: String =
        rows.iter().zip('A'..).map(|(row, name)| format!("| {name} | {row} |\n")).collect();
    let other = rows[1].chars().rev().collect::<String>();
    let (cut, first) = (rows[..6].join("\n"), &SOLUTION[..1]);
    for (after, stands) in [
        (lettered, true),
        ("Row sums: 45, 45, 45, 45, 45, 45, 45, 45, 45".into(), true),
        (format!("Row 1 - {} - valid\nRow 2 - {} - valid", rows[0], rows[1]), true),
        (format!("| 1 | {} | 45 | Yes |\n| 2 | {} | 45 | Yes |", rows[0], rows[1]), true),
        (format!("Steps:\n- r1c1: {{9, {first}}} → {first}\n- r1c1: 9 is taken, so {first}"), true),
        (format!("Steps:\n- Cell (0,0): {first}\nConfidence: 0.95"), true),
        (format!("Column 2 is off. The valid grid:\n{cut}"), false),
        (format!("Row 2: {other} (corrected)"), false),
        ("Correction:\n- r1c1 = 9 (was 1)".into(), false),
        ("Correction:\n- r1c1 = 9, not 1".into(), false),
        ("Row 1, Column 1: 9".into(), false),
        (format!("Row 1: C1={first}, C2=9, C3=9"), false),
        (r#"[{"row": 1, "col": 1, "value": 9}]"#.into(), false),
        ("<answer> either\n$W\nor\n$S".into(), false),
    ] {
        for answer in ["$G", "<answer>$S</answer>"] {
            let reply = format!("{answer}\n\n{after}");
            assert_eq!(is_solved(&reply, Extract::Last), stands, "{reply}");
        }
    }
}
