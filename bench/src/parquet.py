"""Writes a Parquet file with pyarrow's defaults, or times pyarrow loading its boards.

parquet.py write LAYOUT TIMES PAIRS FILE    PAIRS has `puzzle,solution` on each line
parquet.py load FILE                        prints seconds
"""

import random
import string
import sys
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

BOARDS = ["puzzle", "solution"]


def cells(board: str) -> list[int]:
    return [int(cell) for cell in board.replace(".", "0")]


def rows(board: str) -> list[list[int]]:
    return [cells(board[start : start + 9]) for start in range(0, 81, 9)]


def notes(count: int) -> list[str]:
    """Texts of about 1 kB, all different, with the shape of prose."""
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 9))) for _ in range(500)]
    sentences = [
        f"{' '.join(rng.choices(words, k=7)).capitalize()}, a {' '.join(rng.choices(words, k=7))}."
        for _ in range(2000)
    ]
    return [f"Note {nth}: {' '.join(rng.choices(sentences, k=11))}" for nth in range(count)]


def write(layout: str, times: str, pairs: str, file: str) -> None:
    lines = [line.split(",") for line in Path(pairs).read_text().split()]
    convert = {"lists": cells, "nested": rows}.get(layout, str)
    columns = {name: [convert(line[nth]) for line in lines] for nth, name in enumerate(BOARDS)}
    if layout == "wide":
        columns["notes"] = list(notes(len(lines)))
    table = pa.table(columns)
    if layout == "floats":
        floats = [[random.random() for _ in range(64)] for _ in lines]
        table = table.append_column("embedding", pa.array(floats, pa.list_(pa.float32())))
    pq.write_table(pa.concat_tables([table] * int(times)), file)


def load(file: str) -> None:
    # The first call imports more modules and starts the threads.
    pq.read_table(file, columns=[])
    start = time.perf_counter()
    table = pq.read_table(file, columns=BOARDS)
    print(time.perf_counter() - start)
    assert table.column_names == BOARDS


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(*sys.argv[2:])
    else:
        load(*sys.argv[2:])
