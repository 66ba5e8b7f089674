"""Turns one board or reply of any type into the built-in types that the native half reads.

Other libraries' types are known by what they offer, so that none has to be imported.
"""

import enum
import itertools
import operator
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from . import _native

_ATTRIBUTES = _native.attributes()
# The methods by which Arrow, polars, pandas, NumPy and PyTorch give their arrays as lists.
_CONVERTERS = ("to_pylist", "to_list", "tolist")
# One more than the cells of the largest board. It ends an endless iterator.
_MOST_ITEMS = 255 * 255 + 1


class WrongType(TypeError, ValueError):
    """A value whose type cannot be a board or a reply. It is malformed too."""


def offers(value: object, name: str) -> bool:
    """As `hasattr`, which for a pandas object would also find the labels of its index."""
    return hasattr(type(value), name)


def is_null(value: object) -> bool:
    """Whether `value` is what Python, NumPy or pandas has for a missing value."""
    missing = (None, np.ma.masked, getattr(sys.modules.get("pandas"), "NA", None))
    return any(value is null for null in missing) or (isinstance(value, float) and value != value)


def column_names(value: Any) -> list[Any] | None:
    """The names of the columns, if `value` is a data frame or a table."""
    for name in ("column_names", "columns"):
        if offers(value, name):
            return list(getattr(value, name))
    return None


def frame_cells(frame: Any) -> np.ndarray[Any, Any]:
    """The values of a data frame or a table, row by row."""
    cells = np.asarray(frame)
    if cells.dtype.kind == "f":
        # Arrow and polars give NumPy floats for integers that have a null among them.
        columns = [plain(frame[name], is_nested=True) for name in column_names(frame) or ()]
        exact = np.array(columns, dtype=object).T
        if not any(isinstance(cell, float) for cell in exact.flat):
            return exact
    return cells


def check_dtype(array: np.ndarray[Any, Any]) -> None:
    """Refuses all but integers, text and objects. Floats may be scores, and are never rounded."""
    if array.dtype.kind not in "iuUSTO":
        raise WrongType(f"expected integers, found an array of {array.dtype}")


def plain(value: Any, is_nested: bool) -> object:
    """`value` as None, a number, text, a list or a dict, whose items may be of any type."""
    if offers(value, "as_py"):
        return value.as_py()
    if isinstance(value, np.ndarray) and value.ndim:
        check_dtype(value)
        return value.tolist()
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, bytearray):
        return bytes(value)
    if isinstance(value, Mapping):
        return dict(value)
    if is_null(value):
        return None
    if column_names(value) is not None:
        return frame_cells(value)
    for name in _CONVERTERS:
        # NumPy's longest floats convert to themselves.
        if offers(value, name) and type(converted := getattr(value, name)()) is not type(value):
            return converted
    if offers(value, "__array__") and not isinstance(value, np.generic):
        return np.asarray(value)
    if offers(value, "__index__") and not isinstance(value, bool):
        return int(operator.index(value))
    if members := _attributes(value):
        return members
    # A row may be any iterable that has an order, as `map(int, line)` is.
    if isinstance(value, Iterable if is_nested else Sequence) and not isinstance(value, Set):
        return list(itertools.islice(value, _MOST_ITEMS))
    raise WrongType(f"expected text, integers, lists or messages, found {type(value).__name__}")


def _attributes(value: object) -> dict[str, object]:
    found = ((name, getattr(value, name)) for name in _ATTRIBUTES if hasattr(value, name))
    return {name: member for name, member in found if not callable(member)}
