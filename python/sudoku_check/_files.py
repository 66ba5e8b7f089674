"""The functions for files, in any format that the command reads."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._objects import column_names
from ._results import Audit, Boards, Finding, Origin
from ._types import Batch, FileOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]

_NOT_COUNTS = ("schema", "complete", "clues", "message", "files")


class ReadingOptions(FileOptions, total=False):
    format: str
    encoding: str
    glob: str | Iterable[str]
    blank: str | int


def _split(options: ReadingOptions) -> tuple[list[tuple[str, str]], dict[str, object]]:
    """The options that are only for files, as text, and the rest."""
    for name in options.keys() - ReadingOptions.__annotations__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    rest: dict[str, object] = dict(options)
    own = [(name, rest.pop(name, None)) for name in ("format", "encoding", "blank")]
    rest.pop("glob", None)
    glob = options.get("glob") or ()
    own += [("glob", pattern) for pattern in ([glob] if isinstance(glob, str) else glob)]
    return [(name, str(value)) for name, value in own if value is not None], rest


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
    paths: Path | Iterable[Path] | Batch,
    against: Path | Iterable[Path] | Batch = (),
    *,
    leaks: Literal["puzzles", "solutions"] | None = None,
    solutions: Path | None = None,
    first: int | None = None,
    **options: Unpack[ReadingOptions],
) -> Audit:
    """Find bad puzzles, wrong solutions and repeats in `paths`, and leaks from `against`.

    A board with the solution of one in `against` is counted in "shared_solutions". It is a finding
    from 9×9 up, or never if `leaks` is "puzzles", or at any size if that is "solutions".

    A book's solutions are checked against their puzzles. `solutions` is the file that has them, if
    they are in another, or "none" to pair nothing.

    Either side may be a batch of boards in place of files. Its source is "<boards>" or "<against>",
    and `first` is its integer for the value 1. The other options are those of `read`. Raises
    OSError or ValueError if a file cannot be read whole, or if a leak could have been missed.
    """
    reading, rules = _split(options)
    if leaks is not None:
        reading.append(("leaks", leaks))
    if solutions is not None:
        reading.append(("solutions", os.fspath(solutions)))
    blank = options.get("blank")
    numbering = {"first": first, "blank": None if isinstance(blank, str) else blank}
    if not (boards := _side(paths, rules | numbering)):
        raise ValueError("there is no file to audit")
    summary, found = _native.audit(boards, _side(against, rules | numbering), reading, rules)
    findings = [Finding(kind, Origin(*at), of and Origin(*of)) for kind, at, of in found]
    counts = {name: count for name, count in summary.items() if name not in _NOT_COUNTS}
    return Audit(counts, summary["clues"], findings)


def _side(given: Any, options: dict[str, object]) -> list[Path] | tuple[Batch, dict[str, object]]:
    """The paths of one side of an audit, or its boards and their options."""
    if isinstance(given, str | os.PathLike):
        return [given]
    if isinstance(given, Iterator):
        given = list(given)
    if column_names(given) is None and all(isinstance(item, str | os.PathLike) for item in given):
        # As for the command, a text is a board only if it names no file.
        are_files = any(not isinstance(item, str) or os.path.exists(item) for item in given)
        if are_files or not any(_is_board(item, options) for item in given):
            return list(given)
    return given, options


def _is_board(text: str, options: dict[str, object]) -> bool:
    return bool(_native.status_many([text], options)[0] != ["malformed"])
