from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
SOLUTION = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
PUZZLE = "".join("." if nth % 4 == 0 else value for nth, value in enumerate(SOLUTION))
CLASH = "33" + PUZZLE[2:]


def array(*boards):
    return np.array([[int(cell) for cell in board.replace(".", "0")] for board in boards], np.uint8)
