"""Check Sudoku boards, grade model answers and audit data sets.

A board is a string in any text layout, nested lists, or a NumPy array. It is *valid* when no
value appears twice in a row, a column or a box, so valid does not mean solvable.

>>> is_valid("12.. 34.. .... ....")
True
>>> print(check("1... .1.. .... ....").violations[0])
1 appears twice in box 1: r1c1, r2c2
"""

from . import _native, rewards
from ._files import audit, read
from ._many import (
    canonical_many,
    conflicts_many,
    grade_many,
    is_valid_many,
    reward,
    status_many,
    uniqueness_many,
)
from ._native import is_valid
from ._one import candidates, canonical, check, grade, mistakes
from ._results import Audit, Boards, Filled, Finding, Grade, Grades, Origin, Report, Violation
from ._types import Options

__version__: str = _native.VERSION

__all__ = [
    "Audit",
    "Boards",
    "Filled",
    "Finding",
    "Grade",
    "Grades",
    "Options",
    "Origin",
    "Report",
    "Violation",
    "audit",
    "candidates",
    "canonical",
    "canonical_many",
    "check",
    "conflicts_many",
    "grade",
    "grade_many",
    "is_valid",
    "is_valid_many",
    "mistakes",
    "read",
    "reward",
    "rewards",
    "status_many",
    "uniqueness_many",
]
