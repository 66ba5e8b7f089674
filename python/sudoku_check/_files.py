"""The functions for files, in any format that the command reads."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._results import Audit, Boards, Finding, Origin
from ._types import FileOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]

_NOT_COUNTS = ("schema", "complete", "clues", "message", "files")


class ReadingOptions(FileOptions, total=False):
    format: str
    encoding: str
    glob: str | Iterable[str]
    blank: str | int
    puzzle_column: str | int
    solution_column: str | int


def _split(options: ReadingOptions) -> tuple[dict[str, object], dict[str, object]]:
    """The options that are only for files, as text, and the rest."""
    rest: dict[str, object] = dict(options)
    own: dict[str, object] = {}
    for name in ("format", "encoding", "blank", "puzzle_column", "solution_column"):
        value = rest.pop(name, None)
        own[name] = None if value is None else str(value)
    rest.pop("glob", None)
    glob = options.get("glob") or ()
    own["glob"] = [glob] if isinstance(glob, str) else list(glob)
    for name in rest.keys() - FileOptions.__annotations__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    return own, rest


def _paths(paths: Path | Iterable[Path]) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def read(path: Path, *, skip_malformed: bool = False, **options: Unpack[ReadingOptions]) -> Boards:
    """Read the boards of a file, a folder or a zip archive into arrays, without checking them.

    `format`, `encoding`, `glob`, `size`, `box`, `symbols`, `blank`, `puzzle_column` and
    `solution_column` are the command's options. Raises OSError if a file cannot be read, and
    ValueError if it is ambiguous, has no board, or has a malformed record and not `skip_malformed`.
    """
    size, puzzles, solutions, records, malformed = _native.read(path, *_split(options))
    if malformed and not skip_malformed:
        raise ValueError(f"{path}: {malformed[0]}")
    shape = (len(records), size, size)
    stored = None if solutions is None else solutions.reshape(shape)
    return Boards(puzzles.reshape(shape), stored, records, malformed)


def audit(
    paths: Path | Iterable[Path],
    against: Path | Iterable[Path] = (),
    **options: Unpack[ReadingOptions],
) -> Audit:
    """Find bad puzzles, wrong solutions and repeats in `paths`, and leaks from `against`.

    It takes the options of `read`. Raises OSError or ValueError if a file cannot be read whole,
    or if a leak could have been missed.
    """
    if not (files := _paths(paths)):
        raise ValueError("there is no file to audit")
    summary, found = _native.audit(files, _paths(against), *_split(options))
    findings = [Finding(kind, Origin(*at), of and Origin(*of)) for kind, at, of in found]
    counts = {name: count for name, count in summary.items() if name not in _NOT_COUNTS}
    return Audit(counts, summary["clues"], findings)
