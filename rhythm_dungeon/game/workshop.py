"""The files behind a level that is being played: reloads them, and saves tuning into them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rhythm_dungeon import home
from rhythm_dungeon.content.authoring.editing import set_property
from rhythm_dungeon.content.designing.own_pack import is_the_game
from rhythm_dungeon.content.designing.saving import save_kind_setting
from rhythm_dungeon.content.files import is_file, write_bytes
from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.content.loading import Recipe
from rhythm_dungeon.content.packs import BUILT_IN, files_in, is_pack, is_room, subfolder
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.orders.tuning import Tuning
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.packing import make_pack
from rhythm_dungeon.game.reloading import Reloader
from rhythm_dungeon.picture.staging import Staging


@dataclass
class Saved:
    paths: dict[Path, None] = field(default_factory=dict)
    refused: dict[Tuning, str] = field(default_factory=dict)
    """Each with its reason."""
    overruled: list[str] = field(default_factory=list)
    """Each `--set` that still goes over what was saved."""
    opened: Path | None = None
    """A pack that was not open before, and that the next `play` must name."""


class Workshop:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.reloader = Reloader(lambda: Staging.of(self.recipe.stage()))

    def save(self, tunings: Sequence[Tuning], stage: Stage) -> Saved:
        """One that cannot be saved does not stop the others."""
        saved, before = Saved(), self.recipe
        with self.reloader.writing():
            for tuning in {(each.scope, each.setting): each for each in tunings}.values():
                try:
                    saved.paths[self._save(tuning, stage)] = None
                except InputError as error:
                    saved.refused[tuning] = error.problems[0]
                else:
                    saved.overruled += self._changes_to(tuning)
        if self.recipe.folders != before.folders:
            saved.opened = self.recipe.folders[-1]
        return saved

    def _changes_to(self, tuning: Tuning) -> list[str]:
        key = f"enemies.{tuning.scope}.{tuning.setting}"
        return [each for each in self.recipe.changes if match(each.partition("=")[0], [key])]

    def _save(self, tuning: Tuning, stage: Stage) -> Path:
        if isinstance(tuning.scope, str):
            pack, keys = self._pack(), tuning.setting.split(".")
            return save_kind_setting(pack, self.recipe.library(), tuning.scope, keys, tuning.value)
        if tuning.scope >= stage.level.first_free_id:
            cause = "was born in play, so the map has no object for it; tune its kind instead"
            raise InputError(f"enemy {tuning.scope} {cause}")
        if is_room(self.recipe.path()):
            raise InputError("a room's enemies are placed afresh; change this one in Tiled")
        path = self._own_map()
        set_property(path, tuning.scope, tuning.setting, tuning.value)
        return path

    def _pack(self) -> Path:
        """The last, whose word wins. Without one, the player's own, which is made at first need."""
        folders = [each for each in self.recipe.packs().folders if not is_the_game(each.resolve())]
        if folders:
            return folders[-1]
        pack = home.data_folder() / "packs" / "my_pack"
        if not is_pack(pack):
            make_pack(pack)
        self.recipe = replace(self.recipe, folders=(*self.recipe.folders, pack))
        return pack

    def _own_map(self) -> Path:
        """One of the game's is first copied into the pack, where it takes the original's place."""
        path = self.recipe.path().resolve()
        if not is_the_game(path):
            return path
        pack, game = self._pack(), BUILT_IN.resolve()
        for source in (*files_in(game / "maps" / "tiles", ".tsx", ".png"), path):
            if not is_file(copy := subfolder(pack, "maps") / source.relative_to(game / "maps")):
                write_bytes(copy, source.read_bytes())
        self.recipe = replace(self.recipe, level=str(copy))
        return copy
