//! f-puzzles JSON, and the links that carry it.

use serde_json::{Value, json};

use crate::json::filled;
use crate::rules::beside;
use crate::*;

/// It falls in [`SOLUTION`], and rises in [`OTHER`].
fn thermometer() -> Value {
    json!([{"lines": [["R1C2", "R1C1"]]}])
}

const FALLS: &str = "thermometer 1 does not rise from r1c2";

/// The f-puzzles JSON of `clues`, with the members of `extra` too.
fn object(clues: &str, extra: Value) -> Value {
    let cell = |value| if value == 0 { json!({}) } else { json!({"value": value, "given": true}) };
    let (cells, size): (Vec<_>, _) = (values(clues).map(cell).collect(), clues.len().isqrt());
    let mut object = json!({"size": size, "grid": cells.chunks(size).collect::<Vec<_>>()});
    object.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    object
}

fn empty(extra: Value) -> Value {
    object(&".".repeat(81), extra)
}

fn packed(object: &Value) -> String {
    lz_str::compress_to_base64(&object.to_string())
}

fn link(object: &Value) -> String {
    format!("https://f-puzzles.com/?load={}", packed(object))
}

fn only_record(object: &Value) -> Record {
    let mut options = Options::default();
    options.ignore_unchecked = true;
    Reader::new(object.to_string().as_bytes(), options).read_all().unwrap().remove(0)
}

#[test]
fn every_form_of_a_link_gives_its_puzzle() {
    let puzzle = object(PUZZLE, json!({"title": "Ünïcode – 🦊", "odd": [{"cell": "R1C1"}]}));
    let raw = packed(&puzzle);
    assert!(raw.contains('+') && raw.contains('/'));
    let once = raw.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let (twice, spaced) = (once.replace('%', "%25"), raw.replace('+', " "));
    for start in [
        "https://www.f-puzzles.com/?load=",
        "f-puzzles.com?load=",
        "https://sudokupad.app/fpuzzles",
        "https://beta.SudokuPad.app/sudoku/fpuz",
        "http://app.crackingthecryptic.com/other?setting-x=1&puzzleid=fpuzzles",
    ] {
        for payload in [&raw, &once, &twice, &spaced] {
            for end in ["", "&setting-y=0", "\r\n"] {
                assert_eq!(read(format!("{start}{payload}{end}")), [PUZZLE], "{start}{payload}");
            }
        }
    }
    for text in ["fpuzID", "## [One](fpuzzlesID)", "sudokupad.app/?a=1&amp;puzzleid=fpuzID"] {
        assert_eq!(read(text.replace("ID", &raw)), [PUZZLE], "{text}");
    }
    // Servers merge the two slashes of a path into one.
    let titled =
        (0..).map(|nth| packed(&object(PUZZLE, json!({"title": "x".repeat(nth) + "\u{ffff}"}))));
    let doubled = titled.take(500).find(|packed| packed.contains("//")).unwrap();
    assert_eq!(read(format!("sudokupad.app/fpuz{}", doubled.replace("//", "/"))), [PUZZLE]);
    let parsed = sudoku_check_formats::parse(&link(&puzzle), &Options::default()).unwrap();
    assert_eq!(parsed.rules().constraints().len(), 1);
}

#[test]
fn a_link_beside_a_wrong_solution_never_passes() {
    let puzzle = empty(json!({"thermometer": thermometer()}));
    let (link, text) = (link(&puzzle), puzzle.to_string());
    let quoted = text.replace('"', "\"\"");
    for (layout, records) in [
        ("LINK,$S", 1),
        ("LINK $S\nLINK $S\n", 2),
        ("$S\tLINK\n$S\tLINK\n", 2),
        ("A good one: LINK, solved by $S", 1),
        ("url;solution\nLINK;$S\n", 1),
        ("puzzle solution\nLINK $S\n", 1),
        ("puzzle,source\n$S,LINK\n$S,see LINK for more\n", 2),
        ("| Puzzle | Solution |\n| --- | --- |\n| [play](LINK) | $S |\n", 1),
        ("id,puzzle,solution\n1,\"QUOTED\",$S\n", 1),
        ("{'link': 'LINK', 'solution': '$S'}", 1),
        ("{'puzzle': '$S', 'note': 'none'}\n{'puzzle': '$S', 'note': 'LINK'}\n", 2),
        ("{'puzzle': '$S', 'meta': {'urls': ['LINK']}}", 1),
        ("{'puzzle': OBJECT, 'solution': '$S'}", 1),
        ("{'puzzle': '$S', 'fpuzzles': OBJECT}", 1),
        ("{'link': 'LINK', 'attempts': [{'board': '$S'}]}", 2),
        ("LINK\n$S\nLINK\n$S\n", 4),
        ("Puzzle: LINK\nSolution: $S\n", 1),
        ("[['LINK', '$S'], ['LINK', '$S']]", 2),
    ] {
        let wrong = filled(layout)
            .replace("LINK", &link)
            .replace("OBJECT", &text)
            .replace("QUOTED", &quoted);
        let found = failures(&wrong);
        assert!(
            !found.is_empty() && found.iter().all(|it| it.contains(FALLS)),
            "{layout}: {found:?}"
        );
        assert_eq!(passes(wrong.replace(SOLUTION, OTHER)), records, "{layout}");
    }
}

#[test]
fn links_stand_in_lists_of_any_kind_and_may_differ_in_size() {
    let small = "1...............";
    let objects = [object(PUZZLE, json!({})), object(small, json!({}))];
    let [one, other] = [link(&objects[0]), link(&objects[1])];
    for text in [
        format!("{one}\n{other}"),
        format!("puzzle\n{one}\n{other}"),
        format!("# Mine\n1. First of 2: <{one}>\n2. [{other}]({other})"),
        format!("title,link\nA b,{one}\nC,{other}"),
        json!([one, other]).to_string(),
        json!({"puzzles": objects}).to_string(),
        format!("{:#}\n{:#}", objects[0], objects[1]),
        format!("{}\n{}", objects[0], objects[1]),
    ] {
        assert_eq!(read(&text), [PUZZLE, small], "{text}");
    }
    assert_eq!(read(format!("{PUZZLE}\n{other}\n{PUZZLE}")), [PUZZLE, small, PUZZLE]);
}

#[test]
fn a_link_that_cannot_be_read_says_why() {
    let whole = link(&object(PUZZLE, json!({})));
    let long = "N4".repeat(40);
    for (text, cause) in [
        (whole[..whole.len() / 2].into(), "cut short"),
        (format!("{whole}{whole}"), "damaged"),
        ("https://sudokupad.app/setter/name".into(), "needs the network"),
        ("https://f-puzzles.com/?id=yxyz".into(), "needs the network"),
        (format!("https://sudokupad.app/scl{long}"), "damaged"),
        (format!("https://sudokumaker.app/?puzzle={long}"), "damaged"),
        (format!("https://sudokupad.app/other{long}"), "not read"),
        (link(&json!({"size": 9})), "one `grid`"),
        (
            format!("fpuz{}", lz_str::compress_to_base64(&format!("{{\"{}", " ".repeat(5 << 20)))),
            "cap",
        ),
    ] {
        assert!(read(&text)[0].contains(cause), "{:?}", read(&text));
    }
    let short = "https://tinyurl.com/abc";
    assert_like(
        read(format!("One: {short}\nTwo: {whole}\nThree: {short}")),
        &["network", PUZZLE, "network"],
    );
    assert_like(read(format!("link,solution\n{short},{SOLUTION}")), &["network"]);
    // A short link spoils its own record, and one in an unknown form ends the input.
    for (link, cause, count) in [
        (short, "needs the network", 2),
        (&format!("https://sudokupad.app/other{long}"), "not read", 1),
    ] {
        assert_like(failures(format!("{link},{SOLUTION}\n").repeat(2)), &vec![cause; count]);
        assert_like(failures(format!("- [One]({whole})\n- [Two]({link})")), &[cause]);
    }
    // Beside a puzzle, it only says where that is from.
    assert_eq!(read(format!("puzzle,source\n{PUZZLE},{short}")), [PUZZLE]);
    assert_eq!(read(format!("{PUZZLE} https://sudokupad.app/other{long}")), [PUZZLE]);
    assert_like(read(format!("puzzle,source\n{OTHER},{whole}")), &["not those of the record"]);
}

#[test]
fn damage_is_named_by_its_key() {
    for (extra, cause) in [
        (json!({"renban": [{"lines": [["R10C1"]]}]}), "in `renban` 1: r10c1 is off"),
        (json!({"odd": [{"cell": "R1C1"}, {"cell": "R0C1"}]}), "in `odd` 2: `R0C1` is off"),
        (
            json!({"thermometer": [["R1C1", "R1C2"]]}),
            "in `thermometer` 1: expected an object with `lines`",
        ),
        (json!({"thermometer": true}), "`thermometer` must be a list"),
        (json!({"antiking": "maybe"}), "`antiking` must be true or false"),
        (
            json!({"littlekillersum": [{"cell": "R0C2", "direction": "UR", "value": "5"}]}),
            "`littlekillersum` 1 needs",
        ),
        (json!({"solution": [1, 2]}), "in `solution`: expected 81 cells"),
        (json!({"size": 6}), "in `grid`: expected 6 rows"),
    ] {
        assert_like(read(empty(extra).to_string()), &[cause]);
    }
}

#[test]
fn only_what_may_hold_a_rule_is_unchecked() {
    let unchecked = |extra| only_record(&empty(extra)).unchecked().join(" ");
    let harmless = json!({
        "title": "x", "fogofwar": ["R1C1"], "negative": ["foglight"], "clock": [], "custom": false,
        "line": [{"lines": [], "isNewConstraint": true}], "arrow": [{"cells": ["R1C1"], "lines": []}],
        "cage": [{"cells": ["R1C1"], "value": "FOW"}, {"cells": [], "value": "customstyle: x"}],
        "solution": vec![0; 81], "littlekillersum": [{"cell": "R0C2", "direction": "DL", "value": "0"}],
        "sandwichsum": [{"cell": "R0C1", "value": ""}], "killercage": [{"cells": ["R1C1"], "value": "0"}],
    });
    assert_eq!(unchecked(harmless), "");
    let suspect = json!({
        "ruleset": "Mind the knights.", "clock": [{}], "negative": ["difference"], "text": [{"value": "<"}],
        "cage": [{"cells": ["R1C1"], "value": "5"}], "killercage": [{"cells": ["R1C1"], "value": "<5"}],
        "odd": [{"cell": "R1C1", "liar": true}],
    });
    assert_eq!(
        unchecked(suspect),
        "cage clock killercage.value knights negative odd.liar ruleset text"
    );
    let mut coloured = empty(json!({}));
    coloured["grid"][0][0] =
        json!({"c": "#FFA0A0", "highlight": "#000000", "centerPencilMarks": [1]});
    assert_eq!(only_record(&coloured).unchecked(), ["c"]);
    assert!(read(coloured.to_string())[1].contains("<ignore-unchecked>"));
}

#[test]
fn cells_give_clues_entries_marks_and_regions() {
    let mut puzzle = object("1...............", json!({"solution": "1234341221434321"}));
    puzzle["grid"][0][1] = json!({"value": 3});
    puzzle["grid"][0][2] = json!({"givenPencilMarks": [1, 3], "region": 0});
    puzzle["grid"][1][1] = json!({"givenPencilMarks": null, "region": 1});
    let record = only_record(&puzzle);
    let (clues, entries) = (record.puzzle().unwrap(), record.entries().unwrap());
    assert_eq!([clues.to_string(), entries.to_string()], ["1...............", "13.............."]);
    assert!(clues.allows(Cell::new(1, 1), 1) && !clues.allows(Cell::new(0, 2), 2));
    assert_eq!(record.solution().unwrap().status(), Status::Invalid);

    let units = |puzzle: &Value| only_record(puzzle).puzzle().unwrap().rules().units().count();
    assert_eq!(units(&object(&".".repeat(25), json!({}))), 10);
    let mut holed = object(&".".repeat(16), json!({}));
    for none in [json!(null), json!(-1)] {
        holed["grid"][0][0] = json!({"region": none});
        assert!(
            only_record(&holed).puzzle().unwrap().allows(Cell::new(0, 0), 1) && units(&holed) == 12
        );
    }
    holed["grid"][0][0] = json!({"region": 1});
    assert_like(read(holed.to_string()), &["has 5 cells"]);
}

#[test]
fn the_keys_may_stand_beside_any_puzzle() {
    let lines = thermometer().to_string();
    for text in [
        format!("{{'puzzle': '$S', 'thermometer': {lines}, 'type': 'thermo'}}"),
        format!("{{'thermometer': {lines}, 'puzzles': ['$S']}}"),
        format!("puzzle;thermometer\n$S;{lines}"),
    ] {
        assert_like(failures(filled(&text)), &[FALLS]);
        assert_eq!(passes(filled(&text).replace(SOLUTION, OTHER)), 1, "{text}");
    }
    assert_eq!(passes(filled("puzzle,nonconsecutive\n$S,False")), 1);
    for (sign, cause) in [
        ("'nonconsecutive': true", "the nonconsecutive rule forbids"),
        ("'negative': ['xv']", "the negative XV rule forbids"),
        ("'negative': ['difference']", "rules behind `negative`"),
        ("'a': {'nabner': [1]}", "rules behind `nabner`"),
    ] {
        assert_like(failures(beside(sign)), &[cause]);
    }
    let others =
        "{'puzzle': '$S', 'text': 'x', 'line': 3, 'ratio': 0.4, 'negative': ['a hard one']}";
    assert_eq!(passes(filled(others)), 1);
}
