"""`throwdown`, with its wall clock ahead by the seconds in a file, which a test may rewrite."""

import sys
import time
from pathlib import Path

if __name__ == "__main__":
    shift, true_time = Path(sys.argv.pop(1)), time.time
    time.time = lambda: true_time() + float(shift.read_text())

    from throwdown.cli.main import main

    main()
