from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.ui.drawing.camera import Area


class Placed(Protocol):
    @property
    def tile(self) -> Tile: ...


P = TypeVar("P", bound=Placed)


class Nearby(Generic[P]):
    """A level may hold thousands. Frames share a sequence until it changes, and so does this."""

    def __init__(self) -> None:
        self._everyone: Sequence[P] = ()
        self._area: Area | None = None
        self._found: list[P] = []

    def within(self, area: Area, everyone: Sequence[P]) -> list[P]:
        if everyone is not self._everyone or area != self._area:
            self._everyone, self._area = everyone, area
            left, top, right, bottom = area.left, area.top, area.right, area.bottom
            self._found = [
                each
                for each in everyone
                if left <= each.tile[0] < right and top <= each.tile[1] < bottom
            ]
        return self._found
