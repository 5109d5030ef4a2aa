"""This package holds the screens on which a level, a run or a replay is played."""
