"""Finds the puzzle in what a trainer passes to a reward function."""

import contextlib
import json
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, cast

from ._many import reward
from ._objects import WrongType, is_null
from ._one import grade
from ._types import Extract, GradeOptions

# Fields that may hold more fields, or the puzzle itself.
_HOLDERS = ("extra_info", "ground_truth", "reward_model", "metadata", "info")
# Where the puzzle is sought, in order, if no field is called `puzzle`. Any of these may hold
# something else, such as the solution.
_BOARDS = ("quiz", "initial_board", "board", "grid")
_PROMPTS = ("prompt", "raw_prompt", "question", "problem", "input")
_PLACES = (*_BOARDS, *_HOLDERS, *_PROMPTS)
# The lists that TRL passes beside the columns of the data set.
_NOT_COLUMNS = ("completion_ids", "environments")


def trl(
    prompts: Sequence[Any] | None = None,
    completions: Sequence[Any] | None = None,
    *,
    extract: Extract = "last",
    partial: float = 0.0,
    puzzle_column: str | None = None,
    **others: Any,
) -> list[float]:
    """`reward` for TRL's trainers, which pass each column of the data set as a list.

    The puzzle is in the column `puzzle_column` or "puzzle", or else in the ground truth or the
    prompt. Set `extract`, `partial` and any of `Options` with `functools.partial`.
    Raises ValueError if a row has no valid puzzle.
    """
    if completions is None:
        raise TypeError("expected prompts and completions")
    columns = {
        name: column
        for name, column in {"prompt": prompts, **others}.items()
        if _is_column(name, column, len(completions))
    }
    options = _options({name: others[name] for name in others.keys() - columns}, extract)
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    puzzles = _puzzles(rows or [{}] * len(completions), puzzle_column, options)
    return reward(puzzles, completions, partial, **options)


def verl(
    data_source: object = None,
    solution_str: Any = ...,
    ground_truth: Any = None,
    extra_info: Any = None,
    *,
    extract: Extract = "last",
    partial: float = 0.0,
    puzzle_column: str | None = None,
    **others: Any,
) -> float | list[float]:
    """`reward` for verl's reward managers. `solution_str` is the model's reply.

    The puzzle is under the key `puzzle_column` or "puzzle" of `extra_info` or `ground_truth`, or
    else it is `ground_truth` itself, or in a prompt that `extra_info` holds. Set `extract`,
    `partial` and any of `Options` in `reward_kwargs`. The batch manager gets a list.
    Raises ValueError if there is no valid puzzle.
    """
    is_batch = "solution_strs" in others
    if solution_str is ... and not is_batch:
        raise TypeError("expected solution_str or solution_strs")
    replies = others["solution_strs"] if is_batch else [solution_str]
    truths = others.get("ground_truths", [ground_truth] * len(replies))
    extras = others.get("extra_infos", [extra_info] * len(replies))
    rows = [{"extra_info": e, "ground_truth": t} for e, t in zip(extras, truths, strict=True)]
    options = _options(others, extract)
    rewards = reward(_puzzles(rows, puzzle_column, options), replies, partial, **options)
    return rewards if is_batch else rewards[0]


def _is_column(name: str, value: Any, rows: int) -> bool:
    # `box=(2, 3)` is an option, even beside two rows.
    if name in _NOT_COLUMNS or (name in GradeOptions.__annotations__ and isinstance(value, tuple)):
        return False
    is_list = isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping)
    return is_list and len(value) == rows


def _options(keywords: Mapping[str, Any], extract: Extract) -> GradeOptions:
    """Our own among `keywords`. Trainers add more of theirs from release to release."""
    own = {name: keywords[name] for name in keywords.keys() & GradeOptions.__annotations__}
    return cast(GradeOptions, {**own, "extract": extract})


def _puzzles(
    rows: Iterable[Mapping[str, Any]], column: str | None, options: GradeOptions
) -> list[dict[str, Any]]:
    """Each row as a record: its puzzle, and the fields that may hold its rules."""
    records = []
    for fields in map(_unnested, rows):
        others = {name: fields[name] for name in fields if name not in (column, "puzzle", *_PLACES)}
        records.append({"puzzle": _puzzle(fields, column, options), **others})
    return records


def _unnested(row: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of `row` and of its holders that are not null. The outer or the first wins."""
    fields = {name: value for name, value in row.items() if not is_null(value)}
    for name in _HOLDERS:
        if isinstance(holder := _decoded(row.get(name)), Mapping):
            del fields[name]
            fields = _unnested(holder) | fields
    return fields


def _decoded(value: object) -> object:
    """Data sets keep an object as JSON where its keys differ from row to row."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with contextlib.suppress(json.JSONDecodeError):
            return json.loads(value)
    return value


def _puzzle(fields: Mapping[str, Any], column: str | None, options: GradeOptions) -> object:
    if (name := column or "puzzle") in fields:
        return fields[name]
    for place in () if column else _PLACES:
        if place in fields and _is_puzzle(fields[place], options):
            return fields[place]
    raise ValueError(
        f"found no puzzle among the fields {list(fields)}: put it under {name!r}, or name its "
        "field with puzzle_column. A stored solution cannot stand in for it."
    )


def _is_puzzle(value: Any, options: GradeOptions) -> bool:
    try:
        return grade(value, None, **options).blanks > 0
    except WrongType:
        return False
