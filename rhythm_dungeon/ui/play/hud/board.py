"""All that is drawn over one level."""

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.definitions.level import Thing
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.conductor import Conductor, Stepped
from rhythm_dungeon.ui.play.hud import cards, notes, status, timing
from rhythm_dungeon.ui.play.hud.chart import Chart
from rhythm_dungeon.ui.play.hud.layout import Layout
from rhythm_dungeon.ui.play.wares import ware_at_hand


class Board:
    def __init__(self, stage: Stage, floor: str) -> None:
        """`floor` says where it comes in a run, if it is in one."""
        self.map_open = False
        self._stage, self._floor = stage, floor
        self._signs, self._chart = notes.Signs(stage.level), Chart(stage.level)
        self._ware: tuple[Frame | None, Thing | None] = (None, None)

    def draw_status(self, hud: Layout, heard: Frame, latest: Frame, dance: float) -> None:
        if self.map_open:
            self._chart.draw_large(hud, latest, dance)
        elif latest.sight:
            self._chart.draw_small(hud, latest, dance)
        status.draw_status(hud, heard.player, latest.player)
        trial_pixels = notes.trial_keys_pixels(hud) if self._stage.level.zones else 0
        status.draw_growth(hud, latest.player, trial_pixels)
        if self._floor:
            status.draw_place(hud, self._stage.level.title, self._floor)

    def draw_prompts(self, hud: Layout, frame: Frame, signs: bool) -> None:
        rules = self._stage.rules
        if frame.player.offer:
            cards.draw_offer(hud, frame.player, rules)
        if self.map_open or status.draw_boss_bar(hud, frame) or not signs:
            return
        if self._ware[0] is not frame:
            self._ware = (frame, ware_at_hand(frame, rules))
        if ware := self._ware[1]:
            cards.draw_ware_card(hud, ware, frame.player, rules)
        else:
            self._signs.draw(hud, frame.player)


def draw_time(hud: Layout, conductor: Conductor[Stepped], now: float, prompts: bool) -> None:
    if not conductor.judges:
        if prompts and not conductor.piloted:
            notes.draw_keys(hud, "E: wait a beat", hud.height)
        return
    timing.draw_beat_bar(hud, conductor.metronome.seen_beat_at(now))
    if conductor.paused or conductor.finished or not prompts:
        return
    if beats := conductor.count_in(now):
        timing.draw_count_in(hud, beats)
    elif conductor.timings:
        timing.draw_verdict(hud, conductor.timings[-1], conductor.position(now))
