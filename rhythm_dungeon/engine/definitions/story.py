"""A page of story is what a speaker says at one time, or a part of an opening or an ending."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, model_validator

from rhythm_dungeon.engine.definitions.settings import ONE_OR_MORE, Settings, name_in

MAX_STORY_LETTERS = 20_000
_BLANK_LINE = re.compile(r"\n\s*\n")


def _has_words(text: str) -> str:
    if not text.strip():
        raise ValueError("has no words")
    if len(text) > MAX_STORY_LETTERS:
        raise ValueError(f"is longer than the limit of {MAX_STORY_LETTERS:,} letters")
    return text


StoryText = Annotated[str, AfterValidator(_has_words)]
PortraitName = Annotated[str, name_in("portrait")]


class ShorthandSettings(Settings):
    """Plain text in place of these settings stands for the one that `shorthand` names."""

    shorthand: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, data: Any) -> Any:
        return {cls.shorthand: data} if isinstance(data, str) else data


class Speech(ShorthandSettings):
    """Some pages of story, and who speaks them. Plain text stands for its `text`."""

    shorthand = "text"

    text: StoryText
    """A blank line begins a new page, and so does a page that is full."""
    name: str = ""
    """Who speaks."""
    portrait: PortraitName = ""
    """A picture in data/sprites/portraits or data/sprites/things, or a character's sprite."""
    scene: PortraitName = ""
    """A wide picture in data/sprites/portraits, over the pages of an opening or an ending."""

    @property
    def pages(self) -> list[str]:
        """Returns the text between blank lines, however the author's system ends a line."""
        text = "\n".join(self.text.splitlines())
        return [page.strip() for page in _BLANK_LINE.split(text) if page.strip()]


Story = Annotated[tuple[Speech, ...], ONE_OR_MORE, Field(max_length=1000)]
