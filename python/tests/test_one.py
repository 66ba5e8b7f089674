import pickle

import numpy as np
import pytest

import sudoku_check as sc
from samples import CLASH, PUZZLE, SOLUTION, array


@pytest.mark.parametrize("text", [PUZZLE, CLASH, "5" * 81])
def test_every_form_of_a_board(text):
    rows = [text[start : start + 9] for start in range(0, 81, 9)]
    square = array(text).reshape(9, 9)
    forms = [
        text.encode(),
        "\n".join(" ".join(row) for row in rows),
        str(square),
        rows,
        list(text),
        [list(row) for row in rows],
        tuple(map(tuple, square.tolist())),
        square.tolist(),
        [[value or None for value in row] for row in square.tolist()],
        [list(row) for row in square],
        list(square),
        [bytes(row) for row in square],
        {"puzzle": rows, "level": 0.5},
        [{"role": "user", "content": text}],
        square.astype(">i8"),
        square.ravel(),
        square.astype(str),
    ]
    for form in forms:
        assert sc.check(form).board == text
        assert sc.is_valid(form) is (text == PUZZLE)
    assert sc.check(square + 1, blank=1, first=2).board == text


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([[10] + [0] * 8] + [[0] * 9] * 8, "10 at r1c1"),
        ([[256] * 9] * 9, "256 at r1c1"),
        ([[":"] * 9] * 9, "`:` at r1c1"),
        ([[0] * 8, [0] * 10] + [[0] * 9] * 7, "9 cells in row 1"),
        ([[0] * 9] * 8, "9 rows"),
        ([0] * 80, "81 cells"),
        ([[1.0] * 9] * 9, "float"),
        ([[False] * 9] * 9, "bool"),
        (np.zeros((9, 9)), "float64"),
        (f"{PUZZLE}\n{PUZZLE}", "several"),
        ([], "cells"),
        (None, "NoneType"),
    ],
)
def test_malformed_boards_name_their_cause(board, cause):
    with pytest.raises(ValueError, match=cause):
        sc.is_valid(board)


def test_rules_and_evidence():
    assert sc.is_valid("1......1" + "." * 28, box=(1, 6))
    assert not sc.is_valid("1......1" + "." * 28, box=(3, 2))
    (violation,) = sc.check(SOLUTION, cages=[(4, [(0, 0), (0, 1)])]).violations
    assert violation == {"kind": "cage_sum", "sum": 4, "number": 1, "cells": [(0, 0), (0, 1)]}
    assert sc.check(PUZZLE, "unique").witnesses == [SOLUTION]
    assert len(sc.check(SOLUTION, "minimal").redundant) == 81
    assert sc.check("." * 81, "unique", budget=0).search == "undecided"
    assert sc.canonical(PUZZLE) == sc.canonical(array(PUZZLE).reshape(9, 9).T)
    with pytest.raises(TypeError, match="varient"):
        sc.is_valid(PUZZLE, varient="diagonal")


def test_results_print_draw_and_pickle():
    report, grade = sc.check(CLASH), sc.grade(PUZZLE, "1" * 81, SOLUTION)
    assert "3 appears 3 times in row 1" in str(report) and ">[3]</b>" in report._repr_html_()
    assert (bool(report), grade.verdict, grade.filled) == (False, "clue_changed", 21)
    for result in (report, grade):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, str(copy)) == (result, str(result))
    for function in (sc.is_valid, sc.reward):
        assert pickle.loads(pickle.dumps(function)) is function
