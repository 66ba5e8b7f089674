"""Takes a batch of any type apart into its items."""

import itertools
import math
import numbers
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._objects import WrongType, check_dtype, column_names, frame_cells, is_null, offers

_Array: TypeAlias = np.ndarray[Any, Any]
_Shape: TypeAlias = tuple[int, ...]

# The smallest side that a shape can stand for unasked. Many short axes have a square length.
_SMALLEST_SIDE = 4
# The digits of the largest value. Longer text is more than a cell.
_LONGEST_CELL = 3
# So many texts tell what an array holds, even if a few of them are empty or damaged.
_SAMPLE = 300


def flatten(batch: Any, side: int | None, blank: int) -> tuple[_Shape | None, Iterable[Any]]:
    """The leading axes and the items of `batch`, whose boards may be known to have a `side`.

    The axes are None for a column, whose length need not be known. With axes, integers come as
    one contiguous array of shape (N, n²).
    """
    if isinstance(batch, str | bytes):
        raise WrongType("expected many boards, found one string")
    if (names := column_names(batch)) is not None:
        if len(names) == 1:
            return None, batch[names[0]]
        if _share_of_cells(cells := frame_cells(batch)) == 1:
            return _of_array(cells, side, blank)
        raise WrongType(f"expected one column, or one for each cell, found {len(names)} columns")
    if offers(batch, "__array__") and not _is_column(batch):
        return _of_array(np.asanyarray(batch), side, blank)
    if isinstance(batch, Mapping) or not (
        offers(batch, "__iter__") or offers(batch, "__getitem__")
    ):
        raise WrongType(f"expected a list, an array or a column, found {type(batch).__name__}")
    return None, batch


def _is_column(batch: Any) -> bool:
    """Whether `batch` is best read item by item. NumPy would pad its texts and lose its nulls."""
    if not offers(batch, "__iter__"):
        return False
    if getattr(getattr(batch, "dtype", None), "shape", ()):
        # Each item is an array of one shape, so all are one array unless some are null.
        return np.asarray(batch).dtype.kind not in "iu"
    return len(batch.shape) == 1 if hasattr(batch, "shape") else offers(batch, "to_pylist")


def _of_array(array: _Array, side: int | None, blank: int) -> tuple[_Shape, Iterable[Any]]:
    check_dtype(array)
    axes = _cell_axes(array.shape, side) if _share_of_cells(array) > 0.5 else int(_is_rows(array))
    leading, board = array.shape[: array.ndim - axes], array.shape[array.ndim - axes :]
    if array.dtype.kind not in "iu":
        return leading, iter(array.reshape(math.prod(leading), *board))
    if np.ma.is_masked(array):
        # The blank may be out of the range of the array's own type.
        wide = np.promote_types(array.dtype, np.min_scalar_type(blank))
        array = np.ma.filled(array.astype(wide if wide.kind in "iu" else object), blank)
        return _of_array(array, side, blank)
    # This copies only an array that is not already contiguous and in the machine's byte order.
    array = np.require(array, array.dtype.newbyteorder("="), ["C", "A", "E"])
    return leading, array.reshape(math.prod(leading), math.prod(board))


def _share_of_cells(array: _Array) -> float:
    """How many of the elements of `array` are cells, and not rows, boards or replies."""
    return _share(array, _is_cell) if array.dtype.kind in "USTO" else 1.0


def _is_cell(item: object) -> bool:
    if isinstance(item, str | bytes):
        return len(item) <= _LONGEST_CELL
    return isinstance(item, numbers.Real)


def _is_rows(array: _Array) -> bool:
    """Whether the last axis of `array` holds the rows of a board, as texts or as lists."""
    side = array.shape[-1] if array.ndim else 0

    def is_row(item: Any) -> bool:
        if isinstance(item, str | bytes):
            return sum(map(len, item.split())) == side
        is_list = isinstance(item, list | tuple | np.ndarray)
        return is_list and len(item) == side and _is_cell(item[0])

    return array.ndim > 1 and _share(array, is_row) > 0.5


def _share(array: _Array, test: Callable[[Any], bool]) -> float:
    """The share of the first elements that pass `test`. An empty one could be anything."""
    given = (item for item in array.flat if not is_null(item))
    known = (item for item in given if not isinstance(item, str | bytes) or item)
    passes = [test(item) for item in itertools.islice(known, _SAMPLE)]
    return sum(passes) / len(passes) if passes else 1.0


def _cell_axes(shape: _Shape, side: int | None) -> int:
    """How many of the last axes hold the cells of one board. A square is always one board."""
    if len(shape) > 2 and shape[-1] == shape[-2] and (side is None or side**2 != shape[-1]):
        return 2
    fewest = 0 if side or len(shape) == 2 else _SMALLEST_SIDE**2
    if len(shape) > 1 and math.isqrt(shape[-1]) ** 2 == shape[-1] >= fewest:
        return 1
    raise WrongType(f"expected the shape (N, …, n²) or (N, …, n, n), found {shape}")
