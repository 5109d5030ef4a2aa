"""What a brain can choose: the one place where movement and combat meet."""

from rhythm_dungeon.engine.actions import attack, merge, walk  # noqa: F401 - registers them
