"""What a run's file says of itself. Reading that needs none of the engine, which loads slowly."""

from pathlib import Path

from pydantic import BaseModel, Field

from rhythm_dungeon.content.files import decoded, read_bytes
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.terms import Terms
from rhythm_dungeon.storage.stored import Document, parsed

MOST_MEGABYTES = 256
"""No larger run file is read, or written."""
RUN_FORMAT = 2


class _Leg(BaseModel):
    title: str


class Label(BaseModel):
    terms: Terms
    legs: list[_Leg] = Field(min_length=1)


class _LabelledFile(Document):
    FORMAT = RUN_FORMAT

    run: Label


def label_of(path: Path) -> Label | None:
    """None if the file is damaged or too new. One with a label may still be damaged within."""
    try:
        return parsed(decoded(read_bytes(path, MOST_MEGABYTES)), _LabelledFile, path).run
    except (InputError, ValueError, RecursionError):
        return None
