"""Makes a pack, and keeps what Tiled and other editors know of it up to date."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from rhythm_dungeon.content.authoring.adoption import Adoption, ImportReport
from rhythm_dungeon.content.authoring.clashes import Clashes
from rhythm_dungeon.content.authoring.project_file import write_project, write_session
from rhythm_dungeon.content.designing.own_pack import check_writable
from rhythm_dungeon.content.designing.schemas import heading, write_schemas
from rhythm_dungeon.content.files import shown, write_bytes
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN, Packs, subfolder
from rhythm_dungeon.content.tiled.maps import TiledMap
from rhythm_dungeon.content.tiled.project import SUFFIX, project_of, projects_in
from rhythm_dungeon.content.tiled.reading import read_map
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.palette import write_palette

STARTER = "starter.tmx"
PALETTE = Path("maps/tiles/palette.tsx")
_FIRST_DATA = """\
# This pack's changes to the game's enemies, and any of its own. `rhythm-dungeon library` lists all
# that there is to set. To slow every slime, remove the # from the last two lines.

#slime:
#  move_per_beats: 3
"""


def make_pack(
    folder: Path, adopted: Path | None = None, report: ImportReport | None = None
) -> Path:
    """Returns its level, and notes in `report` how a map was copied. A failure leaves nothing."""
    check_writable(folder)
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{shown(folder)}: already exists; choose another name")
    tiled = read_map(adopted) if adopted else None
    if tiled and tiled.faults:
        raise InputError(*tiled.faults)
    try:
        folder.absolute().parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".pack-", dir=folder.absolute().parent) as scratch:
            draft = Path(scratch, folder.resolve().name)
            level = _fill(draft, tiled, report or ImportReport()).relative_to(draft)
            folder.mkdir(exist_ok=True)
            for entry in sorted(draft.iterdir()):
                shutil.move(entry, folder)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{shown(folder)}: cannot be made: {cause}") from error
    return folder / level


def refresh_pack(folder: Path, library: Library, adopted: Path | None = None) -> Path:
    """Renews its project, its palette and its schemas. Returns the project."""
    check_writable(folder)
    found = projects_in(folder) or projects_in(subfolder(folder, "maps"))
    project = found[0] if found else folder / f"{folder.resolve().name}{SUFFIX}"
    write_project(project, subfolder(folder, "maps"), library.vocabulary, adopted=adopted)
    write_palette(folder / PALETTE, library)
    write_schemas(folder, library)
    return project


def _fill(pack: Path, tiled: TiledMap | None, report: ImportReport) -> Path:
    library, tiles = Library(Packs()), pack / PALETTE.parent
    for source in (BUILT_IN / PALETTE.parent).iterdir():
        if source.suffix in (".tsx", ".png"):  # Not by `copy`, as the game's may be read-only.
            write_bytes(tiles / source.name, source.read_bytes())
    (pack / "music").mkdir()
    if tiled is None:
        level = pack / "maps" / STARTER
        write_bytes(level, (BUILT_IN / "maps" / STARTER).read_bytes())
        project = refresh_pack(pack, library)
    else:
        write_palette(pack / PALETTE, library, tiled.tile_size[0])
        adoption, own_project = Adoption(pack, tiled, report), project_of(tiled.path).path
        document = adoption.copy(pack / PALETTE)
        if own_project:
            adoption.note_origin(own_project)
        level, project = document.path, refresh_pack(pack, library, own_project)
        try:
            Clashes(document, library, report).settle()
        except InputError as error:  # The copy is about to vanish, so the original is named.
            lines = (line.replace(shown(level), shown(tiled.path)) for line in error.problems)
            raise InputError(*lines) from error
    write_session(project, level)
    data = pack / "data" / "enemies.yaml"
    write_bytes(data, (heading(data, pack) + _FIRST_DATA).encode())
    return level
