"""What the functions accept."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy.typing as npt

Board: TypeAlias = str | bytes | Sequence[Any] | Mapping[str, Any] | npt.NDArray[Any]
Batch: TypeAlias = Iterable[Any] | npt.NDArray[Any]
Reply: TypeAlias = Any
"""A board, free text, a chat or an API's response, as dicts or as objects. Or None."""
Extract: TypeAlias = Literal["last", "final", "tagged"]
Cell: TypeAlias = tuple[int, int]
Require: TypeAlias = Literal["valid", "solved", "solvable", "unique", "minimal"]


class FileOptions(TypedDict, total=False):
    """The keyword arguments that files take too."""

    size: int | Literal["any"]
    box: tuple[int, int] | str
    variant: str | Sequence[str]
    regions: str
    ignore_unchecked: bool
    symbols: str
    puzzle_column: str | int
    solution_column: str | int
    budget: int
    threads: int


class RuleOptions(FileOptions, total=False):
    cages: Sequence[tuple[int, Sequence[Cell]]]


class Options(RuleOptions, total=False):
    """The keyword arguments of the functions that take boards.

    size: The side of every board, or "any" to let a list mix sides.
    box: The rows and columns of a box, or "none". By default the squarest, no taller than wide.
    variant: Any of "diagonal", "windoku", "anti-knight" and "anti-king".
    regions: Jigsaw regions in place of boxes, with one character for each cell.
    cages: Killer cages, each a sum and its (row, column) cells, counted from 0.
    ignore_unchecked: Give a verdict though a link has drawings, colours or unknown keys.
    symbols: The symbols of the values, such as "0-F".
    puzzle_column, solution_column: The key of each in a record, as for the command.
    blank, first: The integers that stand for a blank and for the value 1. By default 0 and 1,
        or -1 and 0 if `symbols` start with 0.
    budget: The cap on search work for each board.
    threads: How many threads a batch may use. By default, one for each core.
    """

    blank: int
    first: int


class GradeOptions(Options, total=False):
    """extract: Where in a reply its answer may be, as for the command's `--extract`."""

    extract: Extract
