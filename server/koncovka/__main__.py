"""The command's process, set up before anything heavy is imported."""

import gc
import os
import sys

_COLLECT_AFTER = 200_000  # caches hold many small objects, and hardly any cycles


def run() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that only spin
    gc.set_threshold(_COLLECT_AFTER)
    from koncovka.cli import main

    status = main()
    gc.freeze()  # or the way out would search all that memory for cycles
    sys.exit(status)


if __name__ == "__main__":
    run()
