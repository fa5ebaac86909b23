"""The `outflank` command."""

import signal
import sys

from . import _outflank


def main() -> int:
    """Run the command line, and return its exit code."""
    # Python's handler would hold Ctrl-C back until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "outflank" if __name__ == "__main__" else sys.argv[0]
    return _outflank.main([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
