"""The cases that Rust, the command and Python must all agree on, in each form."""

import json
import math

import pytest

import sudoku_check as sc
from samples import ROOT


def cases(name):
    text = (ROOT / f"conformance/{name}.jsonl").read_text()
    return [json.loads(line) for line in text.splitlines()]


def rows(cells):
    side = math.isqrt(len(cells))
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def integers(text):
    return rows([None if cell == "." else int(cell) if cell.isdigit() else cell for cell in text])


def chat(reply):
    said = {"role": "assistant", "content": [{"type": "text", "text": reply}]}
    return [{"role": "user", "content": "Solve it."}, said] if isinstance(reply, str) else reply


@pytest.mark.parametrize("form", [str, rows, list, lambda text: rows(list(text)), integers])
@pytest.mark.parametrize("case", cases("cases"))
def test_conformance(case, form):
    options = {key: case[key] for key in ("variant", "regions", "symbols") if key in case}
    puzzle = form(case["puzzle"])
    assert sc.status_many([puzzle], **options)[0] == case["status"]
    if case["status"] == "malformed":
        # Cells in lists are counted by rows, which words the cause differently.
        with pytest.raises(ValueError, match=case["cause"] if form is str else None):
            sc.check(puzzle, **options)
        return
    report = sc.check(puzzle, "unique", **options)
    names = [
        " ".join([v.kind, *(f"r{row + 1}c{column + 1}" for row, column in v.cells)])
        for v in report.violations
    ]
    assert (report.status, names) == (case["status"], case["violations"])
    assert report.search == case.get("search")
    if "response" in case:
        for reply in (case["response"], chat(case["response"])):
            assert sc.grade(puzzle, reply, **options).verdict == case["verdict"]
            assert sc.grade_many([puzzle], [reply], **options).verdict[0] == case["verdict"]


def outcome(call):
    try:
        return call()
    except ValueError as error:
        assert "could be meant" in str(error)
        return None


@pytest.mark.parametrize("case", cases("fields"), ids=lambda case: case["about"])
def test_the_same_field_is_the_puzzle(case):
    record, reply = case["record"], "2134341212434321"
    if "checked" in case:
        assert outcome(lambda: sc.check(record).board) == case["checked"]
    blanks = case["graded"] and case["graded"].count(".")
    assert outcome(lambda: sc.grade(record, reply).filled) == blanks
    columns = {name: [value] for name, value in record.items()}
    assert outcome(lambda: sc.rewards.trl(completions=[reply], **columns)) == (blanks and [1.0])
