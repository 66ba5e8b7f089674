//! XML.

use crate::json::filled;
use crate::*;

fn xml(inside: &str) -> String {
    filled(&format!("<?xml version='1.0'?>\n<all>{inside}</all>"))
}

#[test]
fn places_are_those_of_the_cells() {
    assert_eq!(last_cell(xml("<name>é</name><game data='$P'/>")), "2:112");
}

#[test]
fn truncation_keeps_what_came_before() {
    assert_like(read(filled("<opensudoku><game data='$P'/>")), &[PUZZLE, "truncated"]);
}

#[test]
fn a_game_must_have_a_board() {
    assert_like(
        read(xml("<game data='$P'/><game state='1'/><game data=''/>")),
        &[PUZZLE, "`data`", "nothing"],
    );
}

#[test]
fn attributes_and_children_have_roles_as_keys_do() {
    for inside in [
        "<game data='$P' solution='$S'/>",
        "<item><puzzle>$P</puzzle><solution>$S</solution></item>",
    ] {
        assert_eq!(read(xml(inside)), [pair()], "{inside}");
    }
    assert_like(
        failures(xml("<game data='$P' later='$B'/>")),
        &["2:108: `later` holds another board"],
    );
    assert_like(failures(xml("<type>killer</type><game data='$P'/>")), &["rules behind `killer`"]);
}

#[test]
fn children_of_one_name_are_a_list() {
    assert_eq!(
        read(xml("<puzzle>$P</puzzle><puzzle>$S</puzzle><puzzle>$P</puzzle>")),
        [PUZZLE, SOLUTION, PUZZLE]
    );
    assert_eq!(
        read(xml(&format!("<row>{}</row>", rows(PUZZLE, "").join("</row><row>")))),
        [PUZZLE]
    );
}

#[test]
fn the_apps_own_export() {
    let cells: String = numbers(PUZZLE).iter().map(|value| format!("{value}|1,2,|1|")).collect();
    assert_eq!(
        read(xml(&format!(
            "<folder name='Easy'><game time='0' data='version: 1&#10;{cells}'/></folder>"
        ))),
        [PUZZLE]
    );
}

#[test]
fn text_after_the_document_is_read_too() {
    assert_like(read(xml("<game data='$P'/>") + "\n" + &PUZZLE[..20]), &[PUZZLE, "found 20"]);
}
