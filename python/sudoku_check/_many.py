"""The functions for batches.

A batch is an integer array of shape (N, n²) or (N, n, n), or a list of boards of one size.
A malformed board never stops a batch: each function says what it gets.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from . import _native
from ._results import Grades
from ._types import Batch, Options, RuleOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _words(words: list[str], codes: npt.NDArray[np.uint8]) -> npt.NDArray[np.str_]:
    return np.array(words, dtype=np.str_)[codes]


def is_valid_many(
    boards: Batch, blank: int = 0, first: int = 1, **options: Unpack[RuleOptions]
) -> npt.NDArray[np.bool_]:
    """Whether each board is valid. One with a token out of range is not.

    `first` is the integer that stands for the value 1. A contiguous byte array is not copied.
    """
    return _native.is_valid_many(boards, {"blank": blank, "first": first, **options})


def status_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.str_]:
    """For each board, "solved", "incomplete", "invalid" or "malformed"."""
    return _words(*_native.status_many(boards, options))


def conflicts_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.bool_]:
    """Masks of shape (N, n, n), true where a cell breaks a rule, and all over if malformed."""
    size, masks = _native.conflicts_many(boards, options)
    return masks.reshape(-1, size, size)


def uniqueness_many(boards: Batch, **options: Unpack[Options]) -> npt.NDArray[np.str_]:
    """For each board, "unique", "multiple", "none", "undecided", "invalid" or "malformed"."""
    return _words(*_native.search_many(boards, options))


def canonical_many(boards: Batch, **options: Unpack[Options]) -> list[str | None]:
    """Each board's `canonical` key, or None if it is malformed."""
    return _native.canonical_many(boards, options)


def grade_many(
    puzzles: Batch, answers: Batch, solutions: Batch | None = None, **options: Unpack[Options]
) -> Grades:
    """As `grade` for each puzzle and its answer."""
    verdicts, (blanks, filled, conflicts), matching = _native.grade_many(
        puzzles, answers, solutions, options
    )
    return Grades(_words(*verdicts), blanks, filled, conflicts, matching)


def reward(
    puzzles: Batch, completions: Batch, partial: float = 0.0, **options: Unpack[Options]
) -> list[float]:
    """A reward for each completion: 1.0 if it solves its puzzle, and otherwise 0.0.

    An answer that keeps every clue and breaks no rule, but has blanks, gets `partial` times the
    share of the blanks that it fills. Filling cells at the cost of a rule never pays.
    Raises ValueError for a malformed or invalid puzzle, which no completion could solve.
    """
    grades = grade_many(puzzles, completions, **options)
    if len(bad := np.flatnonzero(grades.verdict == "bad_puzzle")):
        raise ValueError(f"puzzle {bad[0]} is malformed or invalid")
    progress = (grades.verdict == "incomplete") * grades.filled / np.maximum(grades.blanks, 1)
    return [float(value) for value in (grades.verdict == "correct") + partial * progress]
