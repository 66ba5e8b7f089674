"""The functions for one board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._results import Filled, Grade, Report, Violation
from ._types import Board, Cell, GradeOptions, Options, Reply, Require

if TYPE_CHECKING:
    from typing_extensions import Unpack


_Result = TypeVar("_Result", Report, Grade, Filled)


def _build(kind: type[_Result], fields: dict[str, Any]) -> _Result:
    """The library leaves out the fields that do not apply, and has some that `kind` lacks."""
    fields["violations"] = list(map(Violation, fields["violations"], fields["sentences"]))
    values: list[Any] = list(map(fields.get, kind.__dataclass_fields__))
    return kind(*values)


def check(
    board: Board, require: Require = "valid", explain: bool = False, **options: Unpack[Options]
) -> Report:
    """Report every rule that `board` breaks, and whether it meets `require`.

    "solvable", "unique" and "minimal" count the solutions to two, and give them as witnesses.
    If there is none, `explain` adds the suspects and a conflict. Raises ValueError if the board
    is malformed.
    """
    fields = _native.check(board, require, explain, options)
    for name in fields.keys() & {"solution", "entries"}:
        fields[name] = _build(Filled, fields[name])
    return _build(Report, fields)


def grade(
    puzzle: Board, answer: Reply, solution: Board | None = None, **options: Unpack[GradeOptions]
) -> Grade:
    """Judge `answer` by the rules: any valid completion of `puzzle` is correct.

    The puzzle may stand in a prompt. The answer is a board, free text that holds one, or a chat,
    whose last assistant message is the reply. `extract` says where in that the board may be.
    A stored `solution` only gives `Grade.matching`. A malformed puzzle or answer is a verdict,
    and not an error, but one whose type cannot be a board or a reply raises TypeError.
    """
    return _build(Grade, _native.grade(puzzle, answer, solution, options))


def candidates(board: Board, **options: Unpack[Options]) -> list[list[list[int]]]:
    """The values, from 1, that each cell may still take: `candidates(board)[row][column]`.

    A filled cell has just its own. Sums and all other rules count, but there is no search.
    """
    return _native.candidates(board, options)


def mistakes(puzzle: Board, board: Board, **options: Unpack[Options]) -> list[Cell]:
    """The cells of `board` that are wrong for `puzzle`.

    With several solutions, they are some entries whose removal makes the board solvable again,
    with none to spare. Raises ValueError if the puzzle has no solution, or the budget runs out.
    """
    return _native.mistakes(puzzle, board, options)


def canonical(board: Board, **options: Unpack[Options]) -> str:
    """The key that `board` shares with all its disguises, and with no other board.

    Keys are safe to store. Raises ValueError unless the board is a classic 4×4, 6×6 or 9×9.
    """
    return _native.canonical(board, options)
