"""Plays Rhythm Dungeon, after setting up whatever it needs: python tools/play.py [ARGS]"""

import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # Python 2 would leave it among the sources.
    from bootstrap.interpreter import require_supported_python

    require_supported_python()  # Any Python can read this far.
    from bootstrap.console import run_to_the_end
    from bootstrap.playing import play

    run_to_the_end(play)
