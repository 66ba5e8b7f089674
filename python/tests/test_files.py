import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sudoku_check as sc
from samples import CLASH, PUZZLE, ROOT, SOLUTION, array


def test_read(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"a,b\n{SOLUTION},{PUZZLE}\n{SOLUTION},{PUZZLE[1:]}\n{SOLUTION},{CLASH}\n")
    columns = {"puzzle_column": "b", "solution_column": 1}
    with pytest.raises(ValueError, match="3:83: expected 81 cells"):
        sc.read(path, **columns)
    boards = pickle.loads(pickle.dumps(sc.read(path, skip_malformed=True, **columns)))
    assert np.array_equal(boards.puzzles, array(PUZZLE, CLASH).reshape(2, 9, 9))
    assert (boards.solutions.shape, boards.records.tolist()) == ((2, 9, 9), [0, 2])
    with pytest.raises(FileNotFoundError):
        sc.read(tmp_path / "absent")


def test_audit():
    test, train = ROOT / "examples/test.csv", ROOT / "examples/train.txt"
    audit = pickle.loads(pickle.dumps(sc.audit(test, against=train)))
    assert [finding.kind for finding in audit.findings] == ["leaked", "equivalent", "multiple"]
    assert audit.findings[1].repeats == (str(test), 0, 2)
    assert (bool(audit), audit.counts["clean"]) == (False, 1)


def test_audit_takes_batches():
    test, train = (sc.read(ROOT / "examples" / name).puzzles for name in ("test.csv", "train.txt"))
    kinds = ["leaked", "equivalent", "multiple"]
    texts = pd.Series([sc.check(board).board for board in test])
    for boards in (test, test.tolist(), texts, texts.to_frame()):
        for against in (train, ROOT / "examples/train.txt"):
            assert [finding.kind for finding in sc.audit(boards, against).findings] == kinds
    findings = sc.audit(test + 1, train + 1, blank=1, first=2).findings
    assert [(kind, at[:2], of and of[:2]) for kind, at, of in findings[:1]] == [
        ("leaked", ("<boards>", 1), ("<against>", 0))
    ]
    assert sc.audit([SOLUTION, None, CLASH]).counts["malformed"] == 1
    large = np.zeros((2, 16, 16), int)
    large[:, 0, :2] = 10
    assert sc.audit(large).counts["invalid"] == 2
    with pytest.raises(FileNotFoundError):
        sc.audit(["absent.txt"])


def test_shared_solutions():
    test, train = array(PUZZLE), array("." + SOLUTION[1:])
    audit = sc.audit(test, train, leaks="puzzles")
    assert (bool(audit), audit.counts["shared_solutions"]) == (True, 1)
    [finding] = sc.audit(test, train).findings
    assert (finding.kind, finding.repeats.source) == ("shared_solution", "<against>")


def test_a_folder_is_read_as_one_list(tmp_path):
    (tmp_path / "b.txt").write_text(f"{PUZZLE[1:]}\n{PUZZLE}\n")
    (tmp_path / "a.txt").write_text(f"{SOLUTION}\n")
    boards = sc.read(tmp_path, skip_malformed=True)
    assert np.array_equal(boards.puzzles, array(SOLUTION, PUZZLE).reshape(2, 9, 9))
    assert boards.records.tolist() == [0, 2]
    assert boards.malformed[0].startswith("b.txt:1:")


def test_glob_chooses_the_files_to_audit(tmp_path):
    for name in ("a.txt", "b.txt", "c.sdk"):
        (tmp_path / name).write_text(SOLUTION)
    [finding] = sc.audit(tmp_path, glob="*.txt").findings
    assert finding.origin.source == str(tmp_path / "b.txt")


def test_encoding(tmp_path):
    (tmp_path / "wide").write_text(PUZZLE, encoding="utf-16-be")
    boards = sc.read(tmp_path / "wide", encoding="utf-16be")
    assert np.array_equal(boards.puzzles, array(PUZZLE).reshape(1, 9, 9))


def test_an_undecided_board_is_a_finding_and_no_error(tmp_path):
    (tmp_path / "blank").write_text("." * 81)
    assert [found.kind for found in sc.audit(tmp_path / "blank", budget=0).findings] == [
        "undecided"
    ]


def test_the_command_is_installed():
    command = Path(sys.executable).with_name("sudoku-check")
    done = subprocess.run([command, CLASH], capture_output=True, text=True)
    assert done.returncode == 1 and "3 appears 3 times in row 1" in done.stdout


@pytest.mark.parametrize("page", ["docs/embed.md", "docs/models.md", "docs/reference.md"])
def test_the_examples_in_the_manual(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / page).read_text(encoding="utf-8").replace("\n```", "\n\n```")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert results.attempted and not results.failed
    assert not doctest.testmod(sc).failed


def test_the_dask_example(tmp_path):
    for nth, replies in enumerate([[SOLUTION, "No."], [f"It is {SOLUTION}", None]]):
        pd.DataFrame({"puzzle": PUZZLE, "response": replies}).to_parquet(
            tmp_path / f"{nth}.parquet"
        )
    command = [sys.executable, ROOT / "examples/grade_with_dask.py", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.stdout == "{'correct': 2, 'no_answer': 2}\n", done.stderr
