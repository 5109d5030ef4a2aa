from dataclasses import dataclass
from typing import Self

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.picture.images import read_image


@dataclass(frozen=True)
class Staging:
    """A level whose pictures have all been read, so that showing it cannot fail."""

    stage: Stage
    picture: MapPicture

    @classmethod
    def of(cls, stage: Stage) -> Self:
        for path in stage.packs.sprites().values():
            read_image(path)
        return cls(stage, MapPicture(stage.tiled))
