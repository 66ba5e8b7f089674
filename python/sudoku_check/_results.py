"""What the functions return. All of it is plain data, and pickles."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ._types import Cell


class Violation(dict[str, Any]):
    """One broken rule. It prints as a sentence.

    It has the fields of the command's JSON (`kind`, `value`, `unit`, `rule`, `number`, `sum`,
    `cells`), as keys and as attributes. `cells` are (row, column) from 0. `number` counts from 1.
    """

    def __init__(self, fields: dict[str, Any], sentence: str = "") -> None:
        super().__init__(fields)
        self._sentence = sentence

    def __getattr__(self, name: str) -> Any:
        if name in ("kind", "value", "unit", "rule", "number", "sum", "cells"):
            return self.get(name)
        raise AttributeError(name)

    def __str__(self) -> str:
        return self._sentence


class _Drawn:
    """In a notebook, shows the printed form with its marked cells in colour."""

    def _repr_html_(self) -> str:
        marked = re.sub(r"\[ *\d+\]", r'<b style="color:#d00">\g<0></b>', html.escape(str(self)))
        return f"<pre>{marked}</pre>"


@dataclass(frozen=True)
class Filled:
    """The stored solution in a link, or a solver's entries there together with the clues."""

    board: str
    status: str
    violations: list[Violation]
    mistakes: list[Cell] | None = None
    """With `explain`, its wrong entries."""


@dataclass(frozen=True)
class Report(_Drawn):
    """How a board stands. It is true if it passed, and prints with the marked grid."""

    board: str
    """The board on one line, with `.` for a blank."""
    status: str
    """One of "solved", "incomplete" and "invalid"."""
    passed: bool
    violations: list[Violation]
    search: str | None
    """After a search, one of "none", "unique", "multiple" and "undecided"."""
    witnesses: list[str]
    """The solutions that were found, up to two."""
    redundant: list[Cell] | None
    """For "minimal" and a unique puzzle, the clues that could each be removed."""
    reason: str | None
    """Why there is no solution or no verdict, where that is known."""
    drawing: str = field(repr=False)
    # A pickle that lacks the fields from here on gets the defaults from the class.
    solution: Filled | None = None
    entries: Filled | None = None
    unchecked: list[str] | None = None
    """For a link, the keys that may hold rules which were not checked."""
    suspects: list[Cell] | None = None
    """With `explain` and no solution, every clue whose removal alone leaves one."""
    conflict: list[Cell] | None = None
    """With `explain` and no solution, some clues that have none, with none to spare."""
    fixes: list[dict[str, Any]] | None = None
    """With `explain` and no solution, each `cell` and new `value` that makes the puzzle unique."""
    distinguishing_clue: dict[str, Any] | None = field(default=None, compare=False)
    """With several solutions, a `cell` and a `value` that only the first witness has."""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        head = f"{'passed' if self.passed else 'failed'}: {self.status}"
        lines = [head + (f", solutions: {self.search}" if self.search else "")]
        lines += [*map(str, self.violations), *filter(None, [self.reason]), *self.witnesses]
        for name, filled in (("entries", self.entries), ("solution", self.solution)):
            lines += [f"in the {name}: {each}" for each in filled.violations] if filled else []
        if self.unchecked:
            lines.append(f"not checked: any rules under {', '.join(map(repr, self.unchecked))}")
        if self.suspects:
            lines.append("without any one of the marked clues there is a solution")
        if self.redundant:
            lines.append("any one of the marked clues can go")
        return "\n".join([*lines, self.drawing.rstrip()])


@dataclass(frozen=True)
class Grade(_Drawn):
    """How an answer stands. It is true if it is correct, and prints with the marked grid."""

    verdict: str
    """One of "bad_puzzle", "no_answer", "clue_changed", "invalid", "incomplete" and "correct"."""
    violations: list[Violation]
    answer: str | None
    """The board that was found in the answer."""
    blanks: int
    """How many blanks the puzzle has."""
    filled: int
    """How many of those the answer fills."""
    conflicts: int
    """How many of the answer's cells break a rule or change a clue."""
    matching: float | None
    """The share of the puzzle's blanks where the answer equals the given solution."""
    drawing: str = field(repr=False)
    # A pickle that lacks the fields from here on gets the defaults from the class.
    found: str | None = field(default=None, compare=False)
    """Where the answer was: "field", "tag", "text" or "reasoning"."""
    unchecked: list[str] | None = field(default=None, compare=False)
    """The keys of the puzzle's link that may hold rules which were not checked."""
    judged: str | None = field(default=None, compare=False)
    """It is "stored" if such rules left no verdict, and the stored solution decided."""

    @property
    def passed(self) -> bool:
        return self.verdict == "correct"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return "\n".join([self.verdict, *map(str, self.violations), self.drawing]).rstrip()


@dataclass(frozen=True, eq=False)
class Grades:
    """The numbers of a `Grade` for each answer. `matching` is NaN where there is no solution.

    It iterates as a dict for each answer, so `pandas.DataFrame(grades)` is a table of them.
    """

    verdict: npt.NDArray[np.str_]
    blanks: npt.NDArray[np.int64]
    filled: npt.NDArray[np.int64]
    conflicts: npt.NDArray[np.int64]
    matching: npt.NDArray[np.float64]
    # A pickle that lacks the fields from here on gets the defaults from the class.
    judged_by_stored: npt.NDArray[np.bool_] | None = None
    """Which were held against their solutions, since some rules are not checked. None if none."""
    interval: tuple[float, float] | None = None
    """A 95% interval for the accuracy."""
    pass_at: dict[int, float] | None = None
    """The unbiased pass@k for each k. The answers to equal puzzles are their samples."""
    exact: int | None = None
    """Where solutions are given, how many answers equal theirs."""

    @property
    def accuracy(self) -> float:
        return int(np.count_nonzero(self.verdict == "correct")) / max(self.verdict.size, 1)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        arrays = {name: it for name, it in vars(self).items() if isinstance(it, np.ndarray)}
        columns = {name: column.ravel().tolist() for name, column in arrays.items()}
        for row in zip(*columns.values(), strict=True):
            yield dict(zip(columns, row, strict=True))


@dataclass(frozen=True, eq=False)
class Boards:
    """The boards of a file, as values from 1 with 0 for a blank."""

    puzzles: npt.NDArray[np.uint8]
    """Of shape (N, n, n)."""
    solutions: npt.NDArray[np.uint8] | None
    """The stored solutions, if there are any. All blanks for a record that has none."""
    records: npt.NDArray[np.uint64]
    """Each board's position among the records that were read, from 0."""
    malformed: list[str]
    """The place and the cause of each record that was skipped."""


class Origin(NamedTuple):
    """A record: its file, its position there from 0, and its line from 1 if it has one."""

    source: str
    record: int
    line: int | None


class Finding(NamedTuple):
    """One problem with a record, and for a repeat or a leak, the record that it repeats."""

    kind: str
    origin: Origin
    repeats: Origin | None


@dataclass(frozen=True)
class Audit:
    """What an audit found. It is true if there is no finding."""

    counts: dict[str, int | None]
    """The counts of the command's summary. "equivalents" is None if it cannot be known."""
    clues: dict[int, int]
    """How many boards have each number of clues."""
    findings: list[Finding] = field(repr=False)

    def __bool__(self) -> bool:
        return not self.findings

    def __str__(self) -> str:
        return "\n".join(f"{name:16}{count!s:>10}" for name, count in self.counts.items())
