"""The live editor reloads a level as its files are saved, and saves tuned settings into them."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from rhythm_dungeon import home
from rhythm_dungeon.content.files import Watch, is_file, write_bytes
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.loading import LevelRequest
from rhythm_dungeon.content.packs import BUILT_IN, files_in, is_pack, is_room, subfolder
from rhythm_dungeon.editor.current_pack import is_the_game
from rhythm_dungeon.editor.map_edit import set_property
from rhythm_dungeon.editor.new_pack import make_pack
from rhythm_dungeon.editor.save_setting import save_kind_setting
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.orders import Tuning
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.level_art import LevelArt

# MERGED reloading: Loads a level again when any file of it is saved, without holding up the window.

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.08
_STUCK_SECONDS = 30
"""A load that takes longer is held up by a plug-in, and is not waited for."""


class Reloader(Generic[T]):
    def __init__(self, load: Callable[[], T]) -> None:
        """Loads once, at once, and raises what that raises."""
        self._load = load
        self._news: SimpleQueue[T | InputError] = SimpleQueue()
        self._changes: dict[Hashable, object] = {}
        self._asked, self._turn = False, Lock()
        self._own: deque[T] = deque()
        self.first = self._watched_load()

    def look(self) -> None:
        """Loads if something changed before the last look, and has been left alone since."""
        with self._turn:
            earlier, self._changes = self._changes, self._watch.changes()
            if self._asked or (self._changes and self._changes == earlier):
                asked, self._asked, self._changes = self._asked, False, {}
                try:
                    loaded = self._watched_load()
                except InputError as error:
                    self._news.put(error)
                else:
                    self._own += [loaded] * asked
                    self._news.put(loaded)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """For the game's own saves. Nothing loads meanwhile, and the load after it `is_own`."""
        with self._turn:
            self._asked = True
            yield

    def is_own(self, loaded: T) -> bool:
        """Asked once for each, in order."""
        own = bool(self._own) and self._own[0] is loaded
        if own:
            self._own.popleft()
        return own

    def news(self) -> Iterator[T | InputError]:
        while not self._news.empty():
            yield self._news.get()

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Keeps looking, on a thread of its own. Leaving the block waits for a load in progress.

        If Python ended with that thread inside a native library, the process would abort.
        """
        done = Event()

        def keep_looking() -> None:
            while not done.wait(_LOOK_EVERY_SECONDS):
                self.look()

        thread = Thread(target=keep_looking, name="reloader", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(_STUCK_SECONDS)

    def _watched_load(self) -> T:
        self._watch = Watch()
        with self._watch.recording():
            return self._load()


# MERGED workshop: The files behind a level that is being played: reloads them, and saves tuning into them.  # noqa: E501


@dataclass
class Saved:
    paths: dict[Path, None] = field(default_factory=dict)
    refused: dict[Tuning, str] = field(default_factory=dict)
    """Each with its reason."""
    overruled: list[str] = field(default_factory=list)
    """Each `--set` that still goes over what was saved."""
    opened: Path | None = None
    """A pack that was not open before, and that the next `play` must name."""


class LiveEditor:
    def __init__(self, request: LevelRequest) -> None:
        self.request = request
        self.reloader = Reloader(lambda: LevelArt.of(self.request.loaded()))

    def save(self, tunings: Sequence[Tuning], loaded: LoadedLevel) -> Saved:
        """One that cannot be saved does not stop the others."""
        saved, before = Saved(), self.request
        with self.reloader.writing():
            for tuning in {(each.scope, each.setting): each for each in tunings}.values():
                try:
                    saved.paths[self._save(tuning, loaded)] = None
                except InputError as error:
                    saved.refused[tuning] = error.problems[0]
                else:
                    saved.overruled += self._changes_to(tuning)
        if self.request.folders != before.folders:
            saved.opened = self.request.folders[-1]
        return saved

    def _changes_to(self, tuning: Tuning) -> list[str]:
        key = f"enemies.{tuning.scope}.{tuning.setting}"
        return [each for each in self.request.changes if match(each.partition("=")[0], [key])]

    def _save(self, tuning: Tuning, loaded: LoadedLevel) -> Path:
        if isinstance(tuning.scope, str):
            pack, keys = self._pack(), tuning.setting.split(".")
            return save_kind_setting(pack, self.request.library(), tuning.scope, keys, tuning.value)
        if tuning.scope >= loaded.level.first_free_id:
            cause = "was born in play, so the map has no object for it; tune its kind instead"
            raise InputError(f"enemy {tuning.scope} {cause}")
        if is_room(self.request.path()):
            raise InputError("a room's enemies are placed afresh; change this one in Tiled")
        path = self._own_map()
        set_property(path, tuning.scope, tuning.setting, tuning.value)
        return path

    def _pack(self) -> Path:
        """The last, whose word wins. Without one, the player's own, which is made at first need."""
        folders = [each for each in self.request.packs().folders if not is_the_game(each.resolve())]
        if folders:
            return folders[-1]
        pack = home.data_folder() / "packs" / "my_pack"
        if not is_pack(pack):
            make_pack(pack)
        self.request = replace(self.request, folders=(*self.request.folders, pack))
        return pack

    def _own_map(self) -> Path:
        """One of the game's is first copied into the pack, where it takes the original's place."""
        path = self.request.path().resolve()
        if not is_the_game(path):
            return path
        pack, game = self._pack(), BUILT_IN.resolve()
        for source in (*files_in(game / "maps" / "tiles", ".tsx", ".png"), path):
            if not is_file(copy := subfolder(pack, "maps") / source.relative_to(game / "maps")):
                write_bytes(copy, source.read_bytes())
        self.request = replace(self.request, level=str(copy))
        return copy
