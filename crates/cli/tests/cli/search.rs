use serde_json::json;

use crate::{puzzle, run, sparse};

const PUZZLES: &str =
    "..343412..434321\n.23.4.......1...\n1..4.........32.\n12.4.........32.\n11..............\n";

#[test]
fn each_requirement_and_its_evidence() {
    let passes =
        |require: &str| run(&format!("--json --all --require {require}"), PUZZLES).column("passed");
    assert_eq!(passes("solvable"), json!([true, false, true, true, false]));
    assert_eq!(passes("unique"), json!([false, false, true, true, false]));
    assert_eq!(passes("minimal"), json!([false, false, true, false, false]));
    let result = run("--json --all --require minimal", PUZZLES);
    assert_eq!(result.column("search"), json!(["multiple", "none", "unique", "unique"]));
    assert_eq!(result.column("witnesses"), json!([["1234341221434321", "2134341212434321"]]));
    assert_eq!(result.column("redundant"), json!([[], ["r1c2"]]));
    let text = run("--require minimal", PUZZLES).out;
    for sentence in [
        "1:1: error: more than one solution",
        "2:1: error: no solution: no value can go in r1c1",
        "4:2: error: not minimal",
    ] {
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn out_of_budget_or_size_is_no_verdict() {
    let result =
        run("--json --require unique --budget 0", &format!("{}\n{}\n", sparse(&[]), puzzle()));
    assert_eq!((result.status, result.column("search")), (2, json!(["undecided"])));
    assert!(result.err.contains("--budget") && result.summary()["passed"] == 1);
    let result = run("--require solvable", &json!(vec![vec![0; 81]; 81]).to_string());
    assert!(result.status == 2 && result.err.contains("above 64×64"));
}

#[test]
fn one_solution_within_the_budget_is_solvable() {
    let search = |require: &str, budget: u64| {
        let arguments =
            format!("--json --all --variant diagonal --require {require} --budget {budget}");
        run(&arguments, &".".repeat(36))
    };
    let budget =
        Vec::from_iter(0..10_000).partition_point(|&it| search("solvable", it).status != 0);
    let result = search("solvable", budget as u64);
    assert_eq!((result.status, result.column("search")), (0, json!(["undecided"])));
    assert!(!result.err.contains("undecided") && result.summary()["passed"] == 1);
    search("unique", budget as u64).assert_refused("out of budget");
}

/// `--verbose` builds every record, so it takes the plain path.
#[test]
fn a_search_of_screened_boards_gives_what_the_plain_path_does() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let rows = |board: &str, gap: &str| {
        let cells = Vec::from_iter(board.chars().map(String::from));
        Vec::from_iter(cells.chunks(9).map(|row| row.join(gap)))
    };
    type Layout<'a> = &'a dyn Fn(usize, &str) -> String;
    let layouts: [Layout; 5] = [
        &|_, board| format!("{board}\n"),
        &|nth, board| format!("{nth},{board}\n"),
        &|nth, board| format!("{}\n", json!({"id": nth, "puzzle": board})),
        &|nth, board| format!("Grid {nth}\n{}\n\n", rows(board, " ").join("\n")),
        &|_, board| format!("[[{}]]\n", rows(&board.replace('.', "0"), ",").join("],[")),
    ];
    // Few of the first have several solutions, and most of the second.
    for (layout, keep) in layouts.iter().flat_map(|layout| [(layout, 68), (layout, 40)]) {
        let board = |nth| {
            let solution = sudoku_check_testing::solved(&Default::default(), rng);
            let board = sudoku_check_testing::thinned(&solution, keep, rng).to_string();
            layout(nth, &if nth == 2700 { board.replace('.', "1") } else { board })
        };
        let text: String = (0..4000).map(board).collect();
        let [fast, plain] = ["", "--verbose"]
            .map(|it| run(&format!("--json --require unique --solutions none {it}"), &text));
        assert!(fast.out.contains("multiple") && fast.out.contains("invalid"));
        assert_eq!(fast.out, plain.out);
    }
}

#[test]
fn witnesses_do_not_depend_on_threads() {
    let input: String =
        (0..500).map(|nth| sparse(&[(nth % 81, '1'), (nth / 7, '2')]) + "\n").collect();
    let [one, many] = [1, 5]
        .map(|threads| run(&format!("--json --require unique --threads {threads}"), &input).out);
    assert!(one == many && one.matches("witnesses").count() == 500);
}
