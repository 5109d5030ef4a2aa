"""Replays, floor by floor."""

from functools import partial
from pathlib import Path

import arcade

from rhythm_dungeon.game.screening import Screening
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.storage import runs
from rhythm_dungeon.ui.drawing.art import Art
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.replay_view import ReplayView
from rhythm_dungeon.ui.tours.lobby import Lobby


def open_replay(lobby: Lobby, path: Path) -> None:
    with runs.blamed_on(path):
        screening = Screening(runs.read_run(path))
    watch(lobby, screening, path)


def watch(lobby: Lobby, screening: Screening, path: Path, art: Art | None = None) -> None:
    """`art` is that of the floor before."""

    def turn_to(leg: int) -> None:
        with lobby.told():
            with runs.blamed_on(path):
                screening.turn_to(leg)
            watch(lobby, screening, path, art)

    def begin() -> None:
        view = ReplayView(lobby.jukebox, lobby.clock)
        view.begin(screening, sights, Exits(arcade.exit, lobby.title, partial(turn_to, 0)), turn_to)
        lobby.show(view)

    stage = screening.stage
    if art is None:
        carried = screening.sprites
        art = Art(stage.packs.sprites(), carried) if carried else lobby.art_of(stage.packs)
    sights = Staging.of(stage), art
    for line in screening.take_news():
        lobby.warn(line)
    lobby.curtain(stage, f"Replay, floor {screening.floor}", begin)
