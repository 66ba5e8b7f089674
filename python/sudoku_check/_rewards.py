"""Turns what a trainer passes to a reward function into records."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, cast

from ._many import reward
from ._objects import is_null
from ._types import Extract, GradeOptions

# The lists that TRL passes beside the columns of the data set.
_NOT_COLUMNS = ("completion_ids", "environments")


def trl(
    prompts: Sequence[Any] | None = None,
    completions: Sequence[Any] | None = None,
    *,
    extract: Extract = "final",
    partial: float = 0.0,
    **others: Any,
) -> list[float]:
    """`reward` for TRL's trainers, which pass each column of the data set as a list.

    Each row is a record, whose puzzle is found as the command finds it: in a column such as
    "puzzle", or in the prompt. Set `extract`, `partial` and any of `Options` with
    `functools.partial`. Raises ValueError if a row has no valid puzzle.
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
    return reward(_records(rows or [{}] * len(completions)), completions, partial, **options)


def verl(
    data_source: object = None,
    solution_str: Any = ...,
    ground_truth: Any = None,
    extra_info: Any = None,
    *,
    extract: Extract = "final",
    partial: float = 0.0,
    **others: Any,
) -> float:
    """`reward` for verl's reward managers. `solution_str` is the model's reply.

    The puzzle is under a key such as "puzzle" of `extra_info` or `ground_truth`, or
    else it is `ground_truth` itself, or in a prompt that `extra_info` holds. Set `extract`,
    `partial` and any of `Options` in `reward_kwargs`.
    Raises ValueError if there is no valid puzzle.
    """
    if solution_str is ...:
        raise TypeError("expected solution_str")
    records = [{"extra_info": extra_info, "ground_truth": ground_truth}]
    return reward(records, [solution_str], partial, **_options(others, extract))[0]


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


def _records(rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A data set fills in a null for each column that a row lacks."""
    return [{name: value for name, value in row.items() if not is_null(value)} for row in rows]
