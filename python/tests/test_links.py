import json

import pytest

import sudoku_check as sc

RIGHT, WRONG = "2134341212434321", "1234341221434321"
DRAWN = {"line": [{"lines": [["R1C1", "R2C2"]]}]}


def puzzle(**extra):
    """Only its thermometer makes it unique."""
    cells = [{} if c == "." else {"value": int(c), "given": True} for c in "..343412..434321"]
    grid = [cells[start : start + 4] for start in range(0, 16, 4)]
    return {"size": 4, "grid": grid, "thermometer": [{"lines": [["R1C2", "R1C1"]]}], **extra}


@pytest.mark.parametrize("spell", [dict, json.dumps])
def test_a_puzzle_brings_its_rules(spell):
    board = spell(puzzle(ruleset="Normal rules apply."))
    report = sc.check(board, "unique")
    assert (report.passed, report.witnesses, report.unchecked) == (True, [RIGHT], ["ruleset"])
    assert sc.grade_many([board] * 2, [RIGHT, WRONG]).verdict.tolist() == ["correct", "invalid"]
    grade = sc.grade(board, WRONG)
    (violation,) = grade.violations
    assert (violation.rule, violation.number, violation.cells) == (
        "thermometer",
        1,
        [(0, 0), (0, 1)],
    )
    assert grade.unchecked == ["ruleset"]


def test_a_wrong_solution_in_the_puzzle_never_passes():
    board = puzzle(solution=WRONG)
    report = sc.check(board)
    assert (report.status, report.passed, report.solution.status) == (
        "incomplete",
        False,
        "invalid",
    )
    assert "in the solution: thermometer 1 does not rise" in str(report)
    assert not sc.is_valid(board)
    assert sc.is_valid_many([board, puzzle(solution=RIGHT)]).tolist() == [False, True]


def test_a_drawing_is_never_scored():
    board = puzzle(**DRAWN)
    report = sc.check(board)
    assert (report.passed, report.unchecked) == (False, ["line"])
    assert "no verdict" in report.reason
    for call in (
        lambda: sc.is_valid(board),
        lambda: sc.is_valid_many([board]),
        lambda: sc.reward([board], [RIGHT]),
    ):
        with pytest.raises(ValueError, match="ignore_unchecked"):
            call()
    assert sc.grade(board, RIGHT, ignore_unchecked=True).passed


def test_a_short_link_says_that_it_needs_the_network():
    with pytest.raises(ValueError, match="network"):
        sc.check("https://sudokupad.app/abc123")
