import pickle

import numpy as np
import pytest

import sudoku_check as sc

UNIQUE, SEVERAL = "..3434122.434321", "..343412..434321"
NONE = "12....3...4....."


def test_explain_gives_the_suspects_and_a_conflict():
    assert sc.check(NONE, "unique").suspects is None
    report = sc.check(NONE, "unique", explain=True)
    assert report.search == "none" and report.suspects
    for row, column in report.suspects:
        at = 4 * row + column
        assert sc.check(NONE[:at] + "." + NONE[at + 1 :], "solvable")
    assert set(report.suspects) <= set(report.conflict)
    assert pickle.loads(pickle.dumps(report)) == report


def test_one_clue_tells_two_solutions_apart():
    assert sc.check(SEVERAL, "unique").distinguishing_clue == {"cell": (0, 0), "value": 1}


def test_mistakes_are_the_wrong_entries():
    assert sc.mistakes(UNIQUE, ".1" + UNIQUE[2:]) == [(0, 1)]
    assert sc.mistakes(SEVERAL, ".1" + SEVERAL[2:]) == []
    assert len(sc.mistakes(SEVERAL, "1.343412.2434321")) == 1
    with pytest.raises(ValueError, match="no solution"):
        sc.mistakes(NONE, NONE)
    with pytest.raises(ValueError, match="expected 16 cells"):
        sc.mistakes(UNIQUE, "." * 81)
    with pytest.raises(ValueError, match="other rules"):
        sc.mistakes(SEVERAL, {"puzzle": SEVERAL, "variant": "diagonal"})


def test_candidates_are_by_row_and_column_and_respect_sums():
    assert sc.candidates(SEVERAL)[0] == [[1, 2], [1, 2], [3], [4]]
    empty = np.zeros((9, 9), np.uint8)
    assert sc.candidates(empty, cages=[(17, [(0, 0), (0, 1)])])[0][:2] == [[8, 9], [8, 9]]
