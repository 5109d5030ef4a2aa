"""The `render` command draws a map to a PNG without opening a window."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rhythm_dungeon.cli import options
from rhythm_dungeon.cli.loading import load_level, print_warnings
from rhythm_dungeon.content.files import Watch, display_path, write_bytes
from rhythm_dungeon.content.privacy import missing_files_message
from rhythm_dungeon.content.tiled.export import missing_pictures
from rhythm_dungeon.content.tiled.reader import read_map
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.picture.level_picture import annotated_picture, tiles_picture

_MapName = Annotated[str, Argument(metavar="MAP", help="A Tiled map, or a name under maps/.")]
_OutputPath = Annotated[Path, Option("--output", "-o", metavar="PNG", help="The picture to write.")]
_TilesOnly = Annotated[
    bool,
    Option(
        "--tiles-only",
        help="Just the visible tile layers, at 1:1 on a transparent ground. Works on any map.",
    ),
]


def render(
    name: _MapName,
    output: _OutputPath,
    tiles_only: _TilesOnly = False,
    packs: options.PackFolders = None,
    changes: options.Changes = None,
) -> None:
    """Draw a level to a PNG, with its routes, areas and ranges on top."""
    request = options.level_request(name, packs, changes)
    if output.is_file() and output.suffix.lower() != ".png":
        raise InputError(f"{display_path(output)}: is not a .png, so it is not written over")
    watch = Watch()
    with watch.recording():
        if tiles_only:
            picture = tiles_picture(tiled := read_map(request.path()))
            if names := missing_pictures(tiled):
                print_warnings(
                    [
                        f"{display_path(tiled.path)}: warning: "
                        f"{missing_files_message('picture', names)}"
                    ]
                )
        else:
            picture = annotated_picture(load_level(request))
    if watch.has_read(output):
        raise InputError(
            f"{display_path(output)}: is one of the map's own files; choose another name"
        )
    data = BytesIO()
    picture.save(data, "PNG", compress_level=3)
    write_bytes(output, data.getvalue())
    print(f"{display_path(output)}: {picture.width} by {picture.height} pixels")
