import multiprocessing
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import sudoku_check as sc
from samples import CLASH, PUZZLE, SOLUTION, array

BOARDS = np.tile(array(PUZZLE, CLASH, SOLUTION), (200, 1))
VALID = [True, False, True] * 200


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">u2", "i4", "u4", "i8", "u8"])
def test_every_integer_type_shape_and_order(dtype):
    boards = BOARDS.astype(dtype)
    square = boards.reshape(-1, 9, 9)
    for form in (boards, square, np.asfortranarray(square), np.repeat(boards, 2, axis=0)[::2]):
        assert sc.is_valid_many(form).tolist() == VALID
    assert sc.is_valid_many(boards + 1, blank=1, first=2).tolist() == VALID
    assert sc.is_valid_many(boards[:0]).shape == (0,)


def test_tokens_are_checked_before_they_are_narrowed():
    for token in (10, 256, 257, -1, 2**32):
        boards = np.zeros((2, 81), np.int64)
        boards[1, 80] = token
        assert sc.is_valid_many(boards).tolist() == [True, False]
    from_zero = BOARDS.astype(np.int8) - 1
    assert sc.is_valid_many(from_zero, blank=-1, first=0).tolist() == VALID
    assert sc.is_valid_many(from_zero.view(np.uint8)[:1], blank=-1, first=0).tolist() == [False]
    for boards, options, cause in [
        (BOARDS.astype(np.float32), {}, "float32"),
        (BOARDS[:, :80], {}, "shape"),
        (BOARDS, {"blank": 1}, "also a value"),
        (PUZZLE, {}, "one string"),
    ]:
        with pytest.raises(ValueError, match=cause):
            sc.is_valid_many(boards, **options)


def test_a_byte_array_is_not_copied():
    boards = np.zeros((100_000, 81), np.uint8)
    tracemalloc.start()
    sc.is_valid_many(boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < boards.nbytes / 10


def test_each_question_for_a_list():
    boards = [PUZZLE, CLASH, "." * 81, "." * 16, None]
    assert sc.is_valid_many(boards).tolist() == [True, False, True, False, False]
    assert list(sc.uniqueness_many(boards)) == ["unique", "invalid", "multiple", *["malformed"] * 2]
    assert sc.status_many(boards, size="any")[3] == "incomplete"
    assert sc.canonical_many(boards)[::3] == [sc.canonical(PUZZLE), None]
    assert sc.conflicts_many(boards).sum(axis=(1, 2)).tolist() == [0, 4, 0, 81, 81]


def test_grades_and_rewards():
    half = SOLUTION[:40] + PUZZLE[40:]
    chat = [{"role": "assistant", "content": f"<answer>{SOLUTION}</answer>"}]
    answers = [chat, half, "1" * 81, None]
    grades = pickle.loads(pickle.dumps(sc.grade_many([PUZZLE] * 4, answers, [SOLUTION] * 4)))
    assert grades.verdict.tolist() == ["correct", "incomplete", "clue_changed", "no_answer"]
    assert (grades.accuracy, grades.matching[1]) == (0.25, 10 / 21)
    assert sc.grade_many(array(PUZZLE), array(SOLUTION)).accuracy == 1
    assert sc.reward([PUZZLE] * 4, answers) == [1, 0, 0, 0]
    assert sc.reward([PUZZLE] * 4, answers, partial=0.5) == [1, 5 / 21, 0, 0]
    for puzzles in ([CLASH], [PUZZLE] * 2):
        with pytest.raises(ValueError, match="puzzle"):
            sc.reward(puzzles, [SOLUTION])


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_calls_work_after_a_fork():
    sc.uniqueness_many(BOARDS)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(sc.is_valid_many, [BOARDS]).get(60).tolist() == VALID


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    "call",
    [
        'uniqueness_many(numpy.zeros((10_000, 49, 49), "u1"))',
        'reward(["." * 81] * 100_000, ["1 2 3 4 5 6 7 8 9 and\\n" * 20_000] * 100_000)',
        'reward(["." * 81] * 10**7, [[[0] * 9] * 9] * 10**7)',
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    # The signal comes from another thread, which can only run if the GIL is released.
    script = f"""
import os, signal, threading, time, numpy, sudoku_check
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
start = time.monotonic()
try:
    sudoku_check.{call}
except KeyboardInterrupt:
    print(time.monotonic() - start)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    # It takes well under a second on a machine that is not busy.
    assert float(done.stdout) < 5, done.stderr
