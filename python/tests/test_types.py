"""Each kind of object that can be a board, a reply or a batch, and those that cannot."""

import dataclasses
import enum
import itertools
from collections import UserDict, namedtuple
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sudoku_check as sc
from samples import CLASH, PUZZLE, SOLUTION, array

WRONG = "2" + SOLUTION[1:]
COLUMNS = {
    "tuple": tuple,
    "generator": iter,
    "arrow": pa.array,
    "chunked": lambda items: pa.chunked_array([pa.array(items)[:1], pa.array(items)[1:]]),
    "table": lambda items: pa.table({"x": items}),
    "pandas": lambda items: pd.Series(items, index=["columns", "tolist", "shape"]),
    "pandas arrow": lambda items: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(items))),
    "pandas from arrow": lambda items: pa.table({"x": items}).to_pandas(),
    "polars": pl.Series,
    "polars frame": lambda items: pl.DataFrame({"x": items}),
}
FORMS = {
    "text": str,
    "bytes": str.encode,
    "cells": lambda board: array(board)[0].tolist(),
    "rows": lambda board: array(board).reshape(9, 9).tolist(),
    "chat": lambda board: [{"role": "assistant", "content": [{"type": "text", "text": board}]}],
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_columns_with_nulls(column, form):
    def batch():
        return column([form(SOLUTION), None, form(WRONG)])

    assert sc.status_many(batch()).tolist() == ["solved", "malformed", "invalid"]
    verdicts = sc.grade_many([PUZZLE] * 3, batch()).verdict
    assert verdicts.tolist() == ["correct", "no_answer", "invalid"]


@pytest.mark.parametrize("dtype", ["string", "string[pyarrow]", "category", object])
def test_pandas_pairs_by_position(dtype):
    answers = pd.Series([SOLUTION, None], index=[1, 0], dtype=dtype)
    assert sc.reward(pd.Series([PUZZLE] * 2, dtype=dtype), answers) == [1, 0]


def test_a_column_for_each_cell_or_an_array_in_each_row():
    cells = array(PUZZLE, CLASH)
    nullable = pd.DataFrame(cells, dtype="Int64").replace(0, pd.NA).astype(object)
    for batch in (pd.DataFrame(cells), pl.DataFrame(cells), pl.Series(cells), nullable):
        assert sc.is_valid_many(batch).tolist() == [True, False]
    with_null = pl.Series([None, cells[0].tolist()], dtype=pl.Array(pl.UInt8, 81))
    assert sc.is_valid_many(with_null).tolist() == [False, True]
    assert sc.check(pd.DataFrame(cells[0].reshape(9, 9))).board == PUZZLE


@pytest.mark.parametrize("dtype", ["u1", "i8", "u8", object, str])
def test_a_masked_cell_is_a_blank(dtype):
    masked = np.ma.array(array(SOLUTION).astype(dtype), mask=array(PUZZLE) == 0)
    assert sc.check(masked[0]).board == PUZZLE
    assert sc.status_many(masked, blank=-1).tolist() == ["incomplete"]
    assert sc.reward([PUZZLE], masked) == [0]


def test_results_keep_the_leading_axes():
    texts = np.array([[SOLUTION, WRONG, SOLUTION]] * 2)
    cells = array(*texts.flat).reshape(2, 3, 81)
    rows = texts.view("U9").reshape(2, 3, 9)
    for batch in (cells, cells.reshape(2, 3, 9, 9), cells.astype(str), rows, texts):
        assert sc.is_valid_many(batch).tolist() == [[True, False, True]] * 2
        assert sc.conflicts_many(batch).shape == (2, 3, 9, 9)
        assert sc.uniqueness_many(batch).shape == (2, 3)
        assert sc.reward([PUZZLE] * 6, batch) == [[1, 0, 1]] * 2
    assert sc.canonical_many(cells)[1][2] == sc.canonical(SOLUTION)
    assert sc.grade_many(np.full((2, 3), PUZZLE), cells).accuracy == 2 / 3
    with pytest.raises(ValueError, match="3×2 puzzles, but 2×3"):
        sc.grade_many(np.full((3, 2), PUZZLE), cells)
    square = np.zeros((2, 16, 16), int)
    assert (sc.is_valid_many(square).shape, sc.is_valid_many(square, size=4).shape) == (
        (2,),
        (2, 16),
    )


@pytest.mark.parametrize(("blank", "first"), [(0, 1), (1, 2), (-1, 0), (-100, 15), (7, 1000)])
def test_arrays_and_lists_agree_on_damaged_boards(blank, first):
    rng = np.random.default_rng(0)
    values = np.tile(array(PUZZLE, SOLUTION).astype(int), (200, 1))
    tokens = np.where(values, values + first - 1, blank)
    strays = [blank, first - 1, first, first + 9, -1, 0, 300, 2**40]
    tokens[np.arange(400), rng.integers(81, size=400)] = rng.choice(strays, 400)
    tokens[0] = 50_000
    options = {"blank": blank, "first": first}
    for lists in (tokens.tolist(), tokens.reshape(-1, 9, 9).tolist()):
        for ask in (sc.is_valid_many, sc.status_many):
            assert np.array_equal(ask(tokens, **options), ask(lists, **options))
        grades = [
            list(sc.grade_many([PUZZLE] * 400, answers, [SOLUTION] * 400, **options))
            for answers in (tokens, lists)
        ]
        assert grades[0] == grades[1]


def test_symbols_hold_for_lists_and_arrays():
    solution = "0123230110323210"
    cells = np.array([int(cell) for cell in solution])
    for board in (list(solution), cells.tolist(), cells):
        assert sc.check(board, symbols="0-3").board == "1234341221434321"
    assert sc.is_valid_many(np.array([cells, cells * 0]), symbols="0-3").tolist() == [True, False]
    assert sc.check(cells + 1, symbols="A-D").status == "solved"
    assert sc.is_valid([[1, 2], [2, 1]], box="none")


class Role(enum.Enum):
    ASSISTANT = "assistant"
    TOOL = "tool"


@dataclasses.dataclass(slots=True)
class Message:
    role: object
    content: object


@pytest.mark.parametrize(
    "message",
    [
        Message,
        namedtuple("Message", "role content"),
        lambda role, text: Message(Role(role), [SimpleNamespace(type="text", text=text)]),
        lambda role, text: UserDict(role=role, content=text, seconds=0.5, client=object()),
    ],
)
def test_messages_may_be_objects(message):
    chats = [
        [message("assistant", SOLUTION), message("tool", WRONG)],
        [message("assistant", WRONG), message("tool", SOLUTION)],
        SimpleNamespace(choices=[SimpleNamespace(message=message("assistant", SOLUTION))]),
    ]
    assert sc.reward([PUZZLE] * 3, chats) == [1, 0, 1]


@pytest.mark.parametrize(
    "value",
    [
        7,
        1.5,
        True,
        object(),
        {SOLUTION},
        {"unknown": SOLUTION},
        [object()],
        [[1.0] * 9] * 9,
        np.ones((9, 9)),
        Message("assistant", object()),
        [{"role": "assistant", "content": 7}],
    ],
)
def test_nothing_is_scored_for_its_type(value):
    for call in (
        lambda: sc.is_valid(value),
        lambda: sc.grade(value, SOLUTION),
        lambda: sc.grade(PUZZLE, value),
        lambda: sc.is_valid_many([value]),
    ):
        with pytest.raises(TypeError):
            call()
    with pytest.raises(TypeError, match="item 99 of"):
        sc.reward([PUZZLE] * 100, [SOLUTION] * 99 + [value])


@pytest.mark.parametrize("reply", [[WRONG, SOLUTION], list(range(1000, 1500))])
def test_several_samples_or_token_ids_are_no_reply(reply):
    with pytest.raises(TypeError):
        sc.grade(PUZZLE, reply)


@pytest.mark.parametrize(
    "batch",
    [
        None,
        {PUZZLE: SOLUTION},
        array(PUZZLE)[0],
        np.zeros((2, 8, 9), int),
        pd.DataFrame({"puzzle": [PUZZLE], "solution": [SOLUTION]}),
        pl.DataFrame({name: [PUZZLE] for name in "abcd"}),
    ],
)
def test_what_is_no_batch(batch):
    with pytest.raises(TypeError):
        sc.is_valid_many(batch)


def test_endless_objects_end():
    loop = []
    loop += [loop, loop]
    for board in (loop, [itertools.count()] * 99):
        with pytest.raises(ValueError, match="at most"):
            sc.is_valid(board)


def test_a_bytearray_is_text():
    assert sc.reward([PUZZLE], [bytearray(SOLUTION.encode())]) == [1.0]


def test_empty_replies_do_not_make_an_array_a_board():
    replies = np.array([["", "", "", SOLUTION]] * 2)
    assert np.array_equal(sc.reward(np.array([[PUZZLE] * 4] * 2), replies), [[0, 0, 0, 1]] * 2)


@pytest.mark.parametrize("frame", [pa.table, pl.DataFrame])
def test_integer_columns_may_have_nulls_for_blanks(frame):
    columns = {str(at): [None if at < 2 else int(value), 1] for at, value in enumerate(SOLUTION)}
    assert list(sc.is_valid_many(frame(columns))) == [True, False]
