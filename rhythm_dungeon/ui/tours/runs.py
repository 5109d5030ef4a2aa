"""Whole runs, floor by floor."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import arcade

from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.journey import Journey
from rhythm_dungeon.game.journey.terms import Mode, Terms, fresh_seed
from rhythm_dungeon.game.outing import Outing, Steering
from rhythm_dungeon.picture.staging import Staging
from rhythm_dungeon.storage import runs
from rhythm_dungeon.storage.folders import has_ended
from rhythm_dungeon.storage.keeper import Keeper
from rhythm_dungeon.storage.progress import pack_names, stored_progress
from rhythm_dungeon.ui.play.panels.doors import Exits
from rhythm_dungeon.ui.play.run_view import RunView
from rhythm_dungeon.ui.tours.lobby import Lobby


class _Trip(NamedTuple):
    outing: Outing
    keeper: Keeper
    steering: Steering
    """As it was asked for."""


class RunTour:
    def __init__(self, lobby: Lobby) -> None:
        self._unsaved: dict[Path, _Trip] = {}
        """Runs that were left while they could not be written, by their saves' paths."""
        self._lobby = lobby

    @property
    def unsaved(self) -> list[Path]:
        """Lists the runs that can go on from memory, and have not been abandoned since."""
        return [save for save in self._unsaved if not has_ended(save)]

    def begin(self, terms: Terms) -> None:
        self.play(Journey(self._lobby.library(), terms), Steering())

    def resume(self, save: Path) -> None:
        if save in self.unsaved:
            self._take_up(self._unsaved.pop(save))
        elif journey := runs.resume(save, self._lobby.warn):
            self.play(journey, Steering(), save)
        else:
            self._lobby.title()

    def resume_unsaved(self) -> None:
        if unsaved := self.unsaved:
            self.resume(unsaved[-1])
        else:
            self._lobby.title()

    def play(self, journey: Journey, steering: Steering, save: Path | None = None) -> None:
        def on_frame(now: Journey, frame: Frame) -> None:
            if frame.beat:
                keeper.note_tempo(self._lobby.jukebox.settings.value.tempo_percent)
            if now.outcome is not None:
                keeper.keep()
            if steering.on_frame:
                steering.on_frame(now, frame)

        keeper = Keeper(journey, self._lobby.warn, save)
        self._take_up(
            _Trip(Outing(journey, replace(steering, on_frame=on_frame)), keeper, steering)
        )

    def _take_up(self, trip: _Trip) -> None:
        def keep() -> None:
            if not trip.keeper.close() and trip.outing.journey.outcome is None:
                self._unsaved[trip.keeper.save] = trip

        self._lobby.leaving.close()
        self._lobby.leaving.callback(keep)
        self._next_floor(trip)

    def _next_floor(self, trip: _Trip) -> None:
        """If it cannot be made, the run is kept where it stands, for when the cause is mended."""
        lobby, journey = self._lobby, trip.outing.journey
        try:
            if journey.at_stairs:
                journey.descend()
            stage = journey.run.stage
            sights = Staging.of(stage), lobby.art_of(stage.packs)
        except InputError as error:
            lobby.warn(f"The floor cannot be made, and the run is kept.\n{error}")
            if trip.steering.beats is not None:
                raise
            lobby.title()
            return

        def begin() -> None:
            view = RunView(lobby.jukebox, lobby.clock)
            exits = Exits(arcade.exit, lobby.title, partial(self._another, trip))
            view.begin(trip.outing, trip.keeper, sights, exits, partial(self._next_floor, trip))
            lobby.show(view)

        lobby.curtain(stage, f"Floor {journey.floor} of {len(journey.stops)}", begin)
        trip.keeper.keep()

    def _another(self, last: _Trip) -> None:
        """A shared seed is played again, and any other gives way to a fresh one."""
        journey = last.outing.journey
        terms = journey.terms
        if terms.mode in (Mode.NORMAL, Mode.NO_BEAT):
            progress = stored_progress(self._lobby.warn).value
            packs = pack_names(journey.library.packs.folders[1:])
            unlocked = () if terms.bot else progress.unlocks(packs).rescued
            terms = replace(terms, seed=fresh_seed(), unlocked=unlocked)
        with self._lobby.told():
            self.play(journey.again(terms), last.steering)
