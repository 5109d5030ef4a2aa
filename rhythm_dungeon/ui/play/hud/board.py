"""All that is drawn over one level."""

from dataclasses import replace

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.frame import Body, Frame
from rhythm_dungeon.game.conductor import Conductor, Stepped
from rhythm_dungeon.ui.drawing.camera import Area
from rhythm_dungeon.ui.play.hud import cards, notes, status, timing
from rhythm_dungeon.ui.play.hud.boss_bar import boss_at_hand, draw_boss_bar
from rhythm_dungeon.ui.play.hud.chart import Chart
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.nearby import Nearby
from rhythm_dungeon.ui.play.wares import ware_at_hand

_STEP_TILES, _NEAR_TILES = 16, 76
"""The small map shows under 60 tiles across."""


class Board:
    def __init__(self, stage: Stage, floor: str) -> None:
        """`floor` says where it comes in a run, if it is in one."""
        self.map_open = False
        self._stage, self._floor = stage, floor
        self._signs, self._chart = notes.Signs(stage.level), Chart(stage.level)
        self._charted: Frame | None = None
        self._looked_at: Frame | None = None
        self._things = Nearby[Thing]()
        self._boss: Body | None = None
        self._ware: Thing | None = None

    def draw_status(self, hud: Layout, heard: Frame, latest: Frame, dance: float) -> None:
        # The map is a picture behind, as the one that brings a beat has enough to do.
        charted, self._charted = self._charted or latest, latest
        if self.map_open:
            self._chart.draw_large(hud, charted, dance)
        elif charted.sight:
            self._chart.draw_small(hud, charted, self._near(charted), dance)
        status.draw_life_and_gear(hud, heard.player, latest.player, self._stage.rules, dance)
        status.draw_purse(hud, latest.player)
        if not hud.cramped:
            trial_pixels = notes.trial_keys_pixels(hud) if self._stage.level.zones else 0
            status.draw_growth(hud, latest.player, self._stage.rules, trial_pixels)
        if self._floor:
            status.draw_place(hud, self._stage.level.title, self._floor)

    def draw_prompts(self, hud: Layout, frame: Frame, signs: bool) -> None:
        rules = self._stage.rules
        if frame.player.offer:
            cards.draw_offer(hud, frame.player, rules)
        if self.map_open or hud.cramped:
            return
        if self._looked_at is not frame:
            self._looked_at, self._boss = frame, boss_at_hand(frame)
            self._ware = ware_at_hand(replace(frame, things=tuple(self._near(frame))), rules)
        if self._boss:
            draw_boss_bar(hud, self._boss)
        elif signs and self._ware:
            cards.draw_ware_card(hud, self._ware, frame.player, rules)
        elif signs:
            self._signs.draw(hud, frame.player)

    def _near(self, frame: Frame) -> list[Thing]:
        x, y = (at - at % _STEP_TILES + _STEP_TILES // 2 for at in frame.player.tile)
        return self._things.within(Area.around((x, y), _NEAR_TILES, _NEAR_TILES), frame.things)


def draw_time(hud: Layout, conductor: Conductor[Stepped], now: float) -> None:
    if not conductor.judges:
        if not conductor.piloted:
            notes.draw_keys(hud, "{wait} wait a beat", hud.height)
        return
    timing.draw_beat_bar(hud, conductor.metronome.seen_beat_at(now), conductor.run.frame.player)
    if conductor.paused or conductor.finished:
        return
    if beats := conductor.count_in(now):
        timing.draw_count_in(hud, beats)
    elif conductor.timings:
        timing.draw_verdict(hud, conductor.timings[-1], conductor.position(now))
