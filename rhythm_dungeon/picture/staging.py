from dataclasses import dataclass
from typing import Self

from rhythm_dungeon.content.images import read_image
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.packs import BUILT_IN, Packs
from rhythm_dungeon.content.problems import Problems
from rhythm_dungeon.picture.chunks import MapPicture
from rhythm_dungeon.picture.sheets import read_sheet


@dataclass(frozen=True)
class Staging:
    """A level whose pictures have all been read, so that showing it cannot fail."""

    stage: Stage
    picture: MapPicture

    @classmethod
    def of(cls, stage: Stage) -> Self:
        check_sprites(stage.packs)
        return cls(stage, MapPicture(stage.tiled, stage.actors))


def check_sprites(packs: Packs) -> None:
    """Those of the user's packs."""
    problems = Problems()
    for name, path in packs.sprites().items():
        if not path.is_relative_to(BUILT_IN / "data"):
            with problems.noting():
                (read_image if "/" in name else read_sheet)(path)
    problems.raise_any()
