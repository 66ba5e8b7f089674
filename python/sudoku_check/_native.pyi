import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
from typing_extensions import Unpack

from ._types import Batch, Board, Options

_Keywords: TypeAlias = Mapping[str, object]
_Path: TypeAlias = str | os.PathLike[str]
_Bytes: TypeAlias = npt.NDArray[np.uint8]
_Words: TypeAlias = tuple[list[str], _Bytes]
_Origin: TypeAlias = tuple[str, int, int | None]

VERSION: str

def run(arguments: list[str]) -> int: ...
def is_valid(board: Board, **options: Unpack[Options]) -> bool:
    """Whether no value appears twice in a row, a column or a box."""

def check(board: Board, require: str, options: _Keywords) -> dict[str, Any]: ...
def canonical(board: Board, options: _Keywords) -> str: ...
def grade(
    puzzle: Board, answer: Board | None, solution: Board | None, options: _Keywords
) -> dict[str, Any]: ...
def is_valid_many(boards: Batch, options: _Keywords) -> npt.NDArray[np.bool_]: ...
def status_many(boards: Batch, options: _Keywords) -> _Words: ...
def conflicts_many(boards: Batch, options: _Keywords) -> tuple[int, npt.NDArray[np.bool_]]: ...
def search_many(boards: Batch, options: _Keywords) -> _Words: ...
def canonical_many(boards: Batch, options: _Keywords) -> list[str | None]: ...
def grade_many(
    puzzles: Batch, answers: Batch, solutions: Batch | None, options: _Keywords
) -> tuple[_Words, list[npt.NDArray[np.int64]], npt.NDArray[np.float64]]: ...
def read(
    path: _Path, reading: _Keywords, options: _Keywords
) -> tuple[int, _Bytes, _Bytes | None, npt.NDArray[np.uint64], list[str]]: ...
def audit(
    paths: list[_Path], against: list[_Path], reading: _Keywords, options: _Keywords
) -> tuple[dict[str, Any], list[tuple[str, _Origin, _Origin | None]]]: ...
