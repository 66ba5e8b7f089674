"""Reward functions that TRL and verl can call as they are. See docs/models.md."""

# verl may run this file by its path, outside the package. What is defined in such a module cannot
# be pickled, and a relative import fails there.
from sudoku_check._rewards import trl, verl

__all__ = ["trl", "verl"]
