"""The way through every screen. Each stop gives its name, while it is showing."""

from collections.abc import Iterator
from unittest.mock import patch

from arcade import key

from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.storage.progress import stored_progress
from rhythm_dungeon.ui.music_player import MusicPlayer
from tools.screens.navigator import Visitor
from tools.screens.stress_pack import CYRILLIC, JAPANESE, SHOP_X

_UNMET = ("boss", "wraith", "toad", "sentry", "giant_slime")


def stops(visitor: Visitor, kinds: list[str]) -> Iterator[str]:
    met = {kind: 12 for kind in kinds if kind not in _UNMET}
    stored_progress(print).change(lambda old: old.with_play(met, met, taught=False))
    visitor.stagehand.router.title()
    visitor.wait_until(lambda: visitor.stagehand.music_player.audio_output.song)
    yield "title, new player"
    for part in (_modes, _bestiary, _settings, _runs, _records, _level, _hud, _songs):
        yield from part(visitor)


def _modes(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Play")
    yield "modes"
    visitor.choose("Seeded run")
    visitor.choose("4", "2", symbol=key.RIGHT)
    yield "seed"
    visitor.choose("Go", symbol=key.RIGHT)
    yield "difficulty"
    visitor.back(3)
    visitor.choose("Credits")
    yield "credits"
    visitor.stagehand.context.notices.say(f"{CYRILLIC}\n{JAPANESE}")
    yield "notice over a page"
    visitor.back()
    yield "notice"
    visitor.wait()


def _bestiary(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Bestiary")
    for kind in ("heavy", "boss", "tutor", "bellringer"):
        visitor.select(kind, key.RIGHT)
        yield f"bestiary, {kind}"
    visitor.press(key.ENTER)
    yield "bestiary, attacks"
    visitor.back()


def _settings(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Settings")
    visitor.select("Tempo assist")
    visitor.press(key.LEFT, key.LEFT)
    yield "settings"
    for label in ("Device", "Keys and buttons", "Reset to defaults"):
        visitor.choose(label)
        yield label.lower()
        visitor.back()
    visitor.choose("Calibration")
    yield "timing"
    visitor.choose("Calibrate by tapping")
    yield "calibration"
    visitor.back(3)


def _runs(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Play", "Campaigns")
    yield "campaigns"
    visitor.choose("Sudden end", "Normal")
    visitor.wait_until(lambda: visitor.stagehand.music_player.cueing)
    yield "curtain"
    visitor.wait_for("RunView")
    visitor.wait(1)
    yield "play"
    visitor.walk_to_a_panel()
    yield "level up"
    visitor.press(key.ENTER)
    with patch.object(MusicPlayer, "waiting_for_sound", True):
        visitor.wait()
        yield "no sound"
    visitor.wait()
    visitor.back()
    for name in ("pause", "carried", "controls"):
        yield name
        visitor.press(key.RIGHT)
    visitor.choose("Save and go to the title")
    yield "title, with a save"
    visitor.choose("Play", "Saved runs")
    yield "saved runs"
    visitor.press(key.ENTER)
    visitor.choose("Abandon")
    yield "abandon"
    visitor.choose("Keep it", "Continue")
    yield from _to_the_end(visitor, "Another run", "summary, death")
    visitor.choose("Back to the title", "Play", "Campaigns", "Short and sweet", "Normal")
    yield from _to_the_end(visitor, "Another run", "summary, victory")
    visitor.choose("Back to the title")


def _to_the_end(visitor: Visitor, first_choice: str, name: str) -> Iterator[str]:
    """Any skill on the way is taken."""
    visitor.wait_until(lambda: not visitor.is_on("LoadingScreen"))
    visitor.walk_to_a_panel()
    while visitor.label != first_choice:
        visitor.press(key.ENTER)
        visitor.walk_to_a_panel()
    yield name


def _records(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Records")
    yield "best scores"
    visitor.press(key.RIGHT)
    yield "replays"
    visitor.press(key.ENTER)
    visitor.wait_for("ReplayView")
    yield "replay"
    yield from _to_the_end(visitor, "Watch again", "end of a replay")
    visitor.choose("Back to the title")


def _level(visitor: Visitor) -> Iterator[str]:
    visitor.choose("Play", "Single level")
    yield "levels"
    visitor.choose("First Steps", "Normal")
    yield from _to_the_end(visitor, "On to the dungeon!", "results")
    visitor.press(key.ENTER)


def _hud(visitor: Visitor) -> Iterator[str]:
    def player() -> Player:
        assert visitor.stagehand.router.levels.session is not None
        return visitor.stagehand.router.levels.session.conductor.attempt.frame.player

    visitor.choose("Single level", "Bazaar", "Normal")
    visitor.wait_for("LevelView")
    visitor.wait(1)
    yield "sign"
    visitor.wait_until(lambda: player().tile[0] == SHOP_X, pressing=key.RIGHT)
    yield "shop"
    visitor.wait_until(lambda: player().offer, pressing=key.RIGHT)
    visitor.wait(2)
    yield "boss bar and skill offer"
    visitor.press(key.M)
    yield "large map"
    visitor.press(key.M)
    yield from _workbench(visitor)
    visitor.back()
    visitor.choose("Back to the title", "Play")


def _workbench(visitor: Visitor) -> Iterator[str]:
    """It is for designers, who have a keyboard."""
    visitor.press(key.F1)
    visitor.wait()
    visitor.glance()
    visitor.press(key.N, key.PERIOD)
    visitor.wait(1)
    yield "workbench, brain"
    visitor.press(key.TAB)
    yield "workbench, tuning"
    visitor.press(key.F1)


def _songs(visitor: Visitor) -> Iterator[str]:
    visitor.wait_until(lambda: not visitor.stagehand.music_player.wait)
    visitor.choose("Songs")
    visitor.press(key.RIGHT)
    yield "songs"
    visitor.choose(f"{JAPANESE}.wav")
    yield "finding the beat"
    visitor.wait_until(lambda: visitor.stagehand.music_player.song.path.stem == JAPANESE)
    visitor.wait()
    visitor.choose("Double", symbol=key.PAGEDOWN)
    yield "song"
