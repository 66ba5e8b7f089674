"""The `sudoku-check` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler could not run until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
