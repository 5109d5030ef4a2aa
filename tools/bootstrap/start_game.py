"""`rhythm-dungeon`, but with no traceback for a Ctrl-C that comes while it is still importing."""

import runpy
import sys

if __name__ == "__main__":
    try:
        runpy.run_module("rhythm_dungeon", run_name="__main__")
    except KeyboardInterrupt:
        sys.exit(130)
