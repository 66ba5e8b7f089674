"""The functions for batches.

A batch is an array of shape (N, …, n²) or (N, …, n, n), whose leading axes the results keep, or a
list, a column or a one-column frame of boards of one size. A malformed board never stops a batch:
each function says what it gets. A value whose type cannot be a board raises TypeError.
"""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from . import _native
from ._results import Grades
from ._types import Batch, GradeOptions, Options, RuleOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _words(words: list[str], codes: npt.NDArray[np.uint8]) -> npt.NDArray[np.str_]:
    return np.array(words, dtype=np.str_)[codes]


def is_valid_many(
    boards: Batch,
    blank: int | None = None,
    first: int | None = None,
    **options: Unpack[RuleOptions],
) -> npt.NDArray[np.bool_]:
    """Whether each board is valid. One with a token out of range is not.

    `blank` and `first` are the integers that stand for a blank and for the value 1: by default 0
    and 1, unless `symbols` say otherwise. A contiguous byte array is not copied.
    """
    return _native.is_valid_many(boards, {"blank": blank, "first": first, **options})


def status_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.str_]:
    """For each board, "solved", "incomplete", "invalid" or "malformed"."""
    return _words(*_native.status_many(boards, options))


def conflicts_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.bool_]:
    """Masks of shape (N, …, n, n), true where a cell breaks a rule, and all over if malformed."""
    return _native.conflicts_many(boards, options)


def uniqueness_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.str_]:
    """For each board, "unique", "multiple", "none", "undecided", "invalid" or "malformed"."""
    return _words(*_native.search_many(boards, options))


def canonical_many(boards: Batch, **options: Unpack[Options]) -> list[str | None]:
    """Each board's `canonical` key, or None if it is malformed."""
    shape, keys = _native.canonical_many(boards, options)
    nested: list[str | None] = np.array(keys, dtype=object).reshape(shape).tolist()
    return nested


def grade_many(
    puzzles: Batch, answers: Batch, solutions: Batch | None = None, **options: Unpack[GradeOptions]
) -> Grades:
    """As `grade` for each puzzle and its answer. They are paired by position, never by index."""
    return _grades(puzzles, answers, solutions, options)[0]


def _grades(
    puzzles: Batch, answers: Batch, solutions: Batch | None, options: GradeOptions
) -> tuple[Grades, npt.NDArray[np.bool_]]:
    """The grades, and whether each answer has every clue in its place."""
    columns = _native.grade_many(puzzles, answers, solutions, options)
    verdict, keeps_clues = _words(*columns.pop("verdict")), columns.pop("keeps_clues")
    # Most runs have none, and their tables need no such column.
    judged = columns.pop("judged_by_stored")
    return Grades(
        verdict, **columns, judged_by_stored=judged if judged.any() else None
    ), keeps_clues


def reward(
    puzzles: Batch, completions: Batch, partial: float = 0.0, **options: Unpack[GradeOptions]
) -> list[float]:
    """A reward for each completion: 1.0 if it solves its puzzle, and otherwise 0.0.

    An answer that keeps every clue and breaks no rule, but has blanks, gets `partial` times the
    share of the blanks that it fills. Filling cells at the cost of a rule or a clue never pays.
    The puzzles may have mixed sizes. Several leading axes give nested lists.
    Raises ValueError for a malformed or invalid puzzle, which no completion could solve.
    """
    if not 0 <= partial <= 1:
        raise ValueError(f"partial: expected a share from 0 to 1, found {partial!r}")
    options["size"] = options.get("size") or "any"
    grades, keeps_clues = _grades(puzzles, completions, None, options)
    if len(bad := np.flatnonzero(grades.verdict == "bad_puzzle")):
        raise ValueError(f"puzzle {bad[0]} is malformed or invalid")
    if grades.judged_by_stored is not None:
        warnings.warn(
            "some puzzles have rules that are not checked, so their stored solutions were used",
            stacklevel=2,
        )
    is_progress = (grades.verdict == "incomplete") & keeps_clues
    progress = is_progress * grades.filled / np.maximum(grades.blanks, 1)
    rewards: list[float] = ((grades.verdict == "correct") + partial * progress).tolist()
    return rewards
