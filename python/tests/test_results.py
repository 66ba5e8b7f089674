import dataclasses
import pickle

import numpy as np
import pandas as pd
import polars as pl

import sudoku_check as sc
from samples import CLASH, PUZZLE, ROOT, SOLUTION


def test_grades_make_a_frame():
    grades = sc.grade_many([PUZZLE] * 2, [SOLUTION, None], [SOLUTION] * 2)
    for frame in (pd.DataFrame(grades), pl.DataFrame(grades)):
        assert list(frame.columns) == ["verdict", "blanks", "filled", "conflicts", "matching"]
        assert (list(frame["verdict"]), list(frame["filled"])) == (
            ["correct", "no_answer"],
            [21, 0],
        )
    assert pd.DataFrame([sc.grade(PUZZLE, "1" * 81)])["verdict"][0] == "clue_changed"


def test_results_that_the_first_release_pickled_load_whole(monkeypatch):
    monkeypatch.chdir(ROOT)
    stored = pickle.loads((ROOT / "python/tests/results-0.1.0.pickle").read_bytes())
    report, grade, grades, boards, audit, function = stored
    fresh = sc.check(CLASH), sc.grade(PUZZLE, "1" * 81, SOLUTION)
    for old, new in zip((report, grade), fresh, strict=True):
        assert (old, str(old)) == (new, str(new))
        assert dataclasses.asdict(old).keys() == dataclasses.asdict(new).keys()
    assert list(grades) == list(sc.grade_many([PUZZLE] * 2, [SOLUTION, None], [SOLUTION] * 2))
    np.testing.assert_equal(vars(boards), vars(sc.read("examples/test.csv")))
    again = sc.audit("examples/test.csv", against="examples/train.txt")
    assert (audit.findings, audit.clues) == (again.findings, again.clues)
    assert audit.counts.items() <= again.counts.items()
    assert function is sc.reward
