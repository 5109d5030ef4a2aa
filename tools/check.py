"""Runs every check, after setting up whatever they need: python tools/check.py [PYTEST ARGS]"""

import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Python 2 would leave it among the sources.
    from bootstrap.interpreter import require_supported_python

    require_supported_python()  # Any Python can read this far.
    from bootstrap.checking import check
    from bootstrap.console import run_to_the_end

    run_to_the_end(check)
