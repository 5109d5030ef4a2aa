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
from rhythm_dungeon.editor.current_pack import is_built_in
from rhythm_dungeon.editor.map_edit import set_object_property
from rhythm_dungeon.editor.new_pack import make_pack
from rhythm_dungeon.editor.save_setting import save_kind_setting
from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.definitions.settings import replaced_by
from rhythm_dungeon.engine.orders import Tuning
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.level_art import LevelArt

T = TypeVar("T")

_POLL_SECONDS = 0.08
_MAX_LOAD_WAIT_SECONDS = 30
"""Quitting waits this long for a load. One that takes longer is stuck in a plug-in."""


class Reloader(Generic[T]):
    """Loads a level again when any of its files is saved, without holding up the window."""

    def __init__(self, load: Callable[[], T]) -> None:
        """Calls `load` at once for the first result, and lets any error from it through."""
        self._load = load
        self._results: SimpleQueue[T | InputError] = SimpleQueue()
        self._changes: dict[Hashable, object] = {}
        self._has_saved, self._lock = False, Lock()
        self._own_loads: deque[T] = deque()
        self.first = self._load_and_watch()

    def poll(self) -> None:
        """Reloads after the editor's own save, or once changed files have stopped changing."""
        with self._lock:
            earlier, self._changes = self._changes, self._watch.changes()
            if self._has_saved or (self._changes and self._changes == earlier):
                had_saved, self._has_saved, self._changes = self._has_saved, False, {}
                try:
                    loaded = self._load_and_watch()
                except InputError as error:
                    self._results.put(error)
                else:
                    if had_saved:
                        self._own_loads.append(loaded)
                    self._results.put(loaded)

    @contextmanager
    def own_save(self) -> Iterator[None]:
        """Holds off reloading while the editor saves, and marks the next load for `is_own`."""
        with self._lock:
            self._has_saved = True
            yield

    def is_own(self, loaded: T) -> bool:
        """Returns whether a load followed the editor's own save.

        Call it once for each, in order.
        """
        own = bool(self._own_loads) and self._own_loads[0] is loaded
        if own:
            self._own_loads.popleft()
        return own

    def take_results(self) -> Iterator[T | InputError]:
        """Yields the result or the error of each reload since the last call."""
        while not self._results.empty():
            yield self._results.get()

    @contextmanager
    def polling(self) -> Iterator[None]:
        """Polls the files on a background thread. Leaving the block waits for a load in progress.

        If Python ended with that thread inside a native library, the process would abort.
        """
        done = Event()

        def keep_polling() -> None:
            while not done.wait(_POLL_SECONDS):
                self.poll()

        thread = Thread(target=keep_polling, name="reloader", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(_MAX_LOAD_WAIT_SECONDS)

    def _load_and_watch(self) -> T:
        self._watch = Watch()
        with self._watch.recording():
            return self._load()


@dataclass
class SaveResult:
    """A save reports the files that it wrote, and whatever the designer should know about it."""

    paths: dict[Path, None] = field(default_factory=dict)
    refused: dict[Tuning, str] = field(default_factory=dict)
    """These changes could not be saved, each for the reason given."""
    overruled: list[str] = field(default_factory=list)
    """These `--set` arguments still override what was saved."""
    opened: Path | None = None
    """This pack was not open before the save, so the next `play` must name it."""


def latest_tunings(tunings: Sequence[Tuning]) -> list[Tuning]:
    """Returns the tunings that no later one has replaced."""
    latest: dict[tuple[int | str, str], Tuning] = {}
    for tuning in tunings:
        own, *replaced = _with_replaced(tuning.setting)
        for name in replaced:
            latest.pop((tuning.scope, name), None)
        latest[tuning.scope, own] = tuning
    return list(latest.values())


def _with_replaced(setting: str) -> list[str]:
    """Returns a setting's normalised key, and then those of the settings that it replaces."""
    path, dot, name = normalise_name(setting).rpartition(".")
    return [path + dot + each for each in (name, *replaced_by(name))]


class LiveEditor:
    """Reloads the level that is being played, and saves tuned settings into its files."""

    def __init__(self, request: LevelRequest) -> None:
        self.request = request
        self.reloader = Reloader(self._load)

    def save(self, tunings: Sequence[Tuning], loaded: LoadedLevel) -> SaveResult:
        """Saves each tuned setting to a pack or the map. One that fails does not stop the rest."""
        saved, before = SaveResult(), self.request
        with self.reloader.own_save():
            for tuning in latest_tunings(tunings):
                try:
                    saved.paths[self._save(tuning, loaded)] = None
                except InputError as error:
                    saved.refused[tuning] = error.problems[0]
                else:
                    saved.overruled += self._overriding_changes(tuning)
        if self.request.folders != before.folders:
            saved.opened = self.request.folders[-1]
        return saved

    def _load(self) -> LevelArt:
        loaded = self.request.load()
        if loaded.level.sections:
            _ = loaded.song_form  # Reading the song's beat file has the reloader watch it.
        return LevelArt.of(loaded)

    def _overriding_changes(self, tuning: Tuning) -> list[str]:
        keys = [f"enemies.{tuning.scope}.{name}" for name in _with_replaced(tuning.setting)]
        return [each for each in self.request.changes if match(each.partition("=")[0], keys)]

    def _save(self, tuning: Tuning, loaded: LoadedLevel) -> Path:
        if isinstance(tuning.scope, str):
            pack, keys = self._writable_pack(), tuning.setting.split(".")
            return save_kind_setting(pack, self.request.library(), tuning.scope, keys, tuning.value)
        if tuning.scope >= loaded.level.first_free_id:
            cause = "was born in play, so the map has no object for it; tune its kind instead"
            raise InputError(f"enemy {tuning.scope} {cause}")
        if is_room(self.request.path()):
            raise InputError("a room's enemies are placed afresh; change this one in Tiled")
        path = self._writable_map()
        set_object_property(path, tuning.scope, tuning.setting, tuning.value)
        return path

    def _writable_pack(self) -> Path:
        """Returns the last pack that is open or, without one, opens or makes the player's own."""
        folders = [each for each in self.request.packs().folders if not is_built_in(each.resolve())]
        if folders:
            return folders[-1]
        pack = home.data_folder() / "packs" / "my_pack"
        if not is_pack(pack):
            make_pack(pack)
        self.request = replace(self.request, folders=(*self.request.folders, pack))
        return pack

    def _writable_map(self) -> Path:
        """Returns the level's map, first copying a built-in one into the pack to replace it."""
        path = self.request.path().resolve()
        if not is_built_in(path):
            return path
        pack, game = self._writable_pack(), BUILT_IN.resolve()
        for source in (*files_in(game / "maps" / "tiles", ".tsx", ".png"), path):
            if not is_file(copy := subfolder(pack, "maps") / source.relative_to(game / "maps")):
                write_bytes(copy, source.read_bytes())
        self.request = replace(self.request, level=str(copy))
        return copy
