"""Times the Python package beside NumPy and plain Python. See docs/benchmarks.md."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import numpy.typing as npt

import sudoku_check

Boards = npt.NDArray[np.uint8]
BITS = np.array([0, *(1 << bit for bit in range(9))], dtype=np.uint16)


def varied(count: int) -> Boards:
    """Relabelled and reordered boards of about 30 clues, with a changed cell in 1 of 100."""
    rng = np.random.default_rng(1)
    row, column = np.indices((9, 9))
    pattern = (row % 3 * 3 + row // 3 + column) % 9
    labels = rng.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (count, 1)), axis=1)
    boards: Boards = np.ascontiguousarray(labels[:, pattern])
    boards[rng.integers(100, size=boards.shape, dtype=np.uint8) >= 37] = 0
    boards[::100, 4, 4] = 5
    return boards


def with_numpy(boards: Boards) -> npt.NDArray[np.bool_]:
    """Distinct bits add up to their OR. Blocks stay in cache, with the boards on the last axis."""
    valid = []
    for block in np.array_split(boards, len(boards) // 2048):
        bits = BITS.take(block.transpose(1, 2, 0), mode="clip")
        boxes = bits.reshape(3, 3, 3, 3, -1)
        is_valid = block.max(axis=(1, 2)) <= 9
        for units, axes in ((bits, (0,)), (bits, (1,)), (boxes, (1, 3))):
            distinct = units.sum(axes, dtype=np.uint16) == np.bitwise_or.reduce(units, axes)
            is_valid &= distinct.reshape(9, -1).all(0)
        valid.append(is_valid)
    return np.concatenate(valid)


def with_hash_sets(board: list[list[str]]) -> bool:
    rows: list[set[str]] = [set() for _ in range(9)]
    columns: list[set[str]] = [set() for _ in range(9)]
    boxes: list[set[str]] = [set() for _ in range(9)]
    for r, row in enumerate(board):
        for c, value in enumerate(row):
            if value != ".":
                box = boxes[r // 3 * 3 + c // 3]
                if value in rows[r] or value in columns[c] or value in box:
                    return False
                rows[r].add(value)
                columns[c].add(value)
                box.add(value)
    return True


def race(name: str, ours: Callable[[], npt.ArrayLike], theirs: Callable[[], npt.ArrayLike]) -> None:
    assert np.array_equal(ours(), theirs()) and not np.all(ours())
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(21):
        for contender, seconds in zip((ours, theirs), times, strict=True):
            start = time.perf_counter()
            contender()
            seconds.append(time.perf_counter() - start)
    mine, other = map(statistics.median, times)
    print(f"{name}: {mine * 1e3:.1f} ms against {other * 1e3:.1f} ms; {other / mine:.1f}× faster")


if __name__ == "__main__":
    array = varied(1_000_000)
    race("a million boards", lambda: sudoku_check.is_valid_many(array), lambda: with_numpy(array))
    lists = [[[".123456789"[v] for v in row] for row in board] for board in array[:1000].tolist()]
    race(
        "1,000 nested lists",
        lambda: [sudoku_check.is_valid(board) for board in lists],
        lambda: [with_hash_sets(board) for board in lists],
    )
