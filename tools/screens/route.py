"""The route leads through every screen of the game."""

from collections.abc import Iterator
from unittest.mock import patch

from arcade import key

from rhythm_dungeon.engine.world.frame import Player
from rhythm_dungeon.storage.progress import Unlocks, stored_progress
from rhythm_dungeon.ui.music_player import MusicPlayer
from tools.screens.navigator import Navigator
from tools.screens.stress_pack import CYRILLIC, JAPANESE, SHOP_X

_UNMET = ("boss", "wraith", "toad", "sentry", "giant_slime")


def visit_screens(navigator: Navigator, kinds: list[str]) -> Iterator[str]:
    """Goes to each screen in turn, and yields its name while it is showing."""
    met = {kind: 12 for kind in kinds if kind not in _UNMET}
    stored_progress(print).change(lambda old: old.with_play(met, met, taught=False))
    navigator.game.router.title()
    navigator.wait_until(lambda: navigator.game.music_player.audio_output.song)
    yield "title, new player"
    for part in (
        _modes,
        _bestiary,
        _settings,
        _runs,
        _records,
        _story,
        _level,
        _hud,
        _songs,
        _heroes,
        _ladder,
    ):
        yield from part(navigator)


def _modes(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Play")
    yield "modes"
    navigator.choose("Seeded run")
    navigator.choose("4", "2", symbol=key.RIGHT)
    yield "seed"
    navigator.choose("Go", symbol=key.RIGHT)
    yield "difficulty"
    navigator.back(3)
    navigator.choose("Credits")
    yield "credits"
    navigator.game.context.notices.say(f"{CYRILLIC}\n{JAPANESE}")
    yield "notice over a page"
    navigator.back()
    yield "notice"
    navigator.wait()


def _heroes(navigator: Navigator) -> Iterator[str]:
    """Comes last, as the rescues put one more page before every run."""
    stored_progress(print).change(lambda old: old.with_rescued(["herbalist", "scout", "bard"]))
    navigator.game.router.title()
    navigator.choose("Play", "New run")
    navigator.select("Scout", key.RIGHT)
    yield "heroes"
    navigator.select("Smith", key.RIGHT)
    yield "heroes, a locked one"
    navigator.choose("Herbalist", symbol=key.RIGHT)
    navigator.choose("Normal")
    navigator.wait_for("RunView")
    navigator.wait(1)
    yield "play on four directions"


def _ladder(navigator: Navigator) -> Iterator[str]:
    stored_progress(print).change(lambda old: old.plus(Unlocks(top_rung=3)))
    navigator.game.router.title()
    navigator.choose("Play", "New run")
    navigator.choose("Scout", symbol=key.RIGHT)
    navigator.choose("Normal")
    navigator.select("3. Locked doors")
    yield "ladder"
    navigator.press(key.DOWN)
    yield "ladder, a locked rung"


def _bestiary(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Bestiary")
    for kind in ("heavy", "boss", "tutor", "bellringer"):
        navigator.select(kind, key.RIGHT)
        yield f"bestiary, {kind}"
    navigator.press(key.ENTER)
    yield "bestiary, attacks"
    navigator.back()


def _settings(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Settings")
    navigator.select("Tempo assist")
    navigator.press(key.LEFT, key.LEFT)
    yield "settings"
    for label in ("Device", "Keys and buttons", "Reset to defaults"):
        navigator.choose(label)
        yield label.lower()
        navigator.back()
    navigator.choose("Calibration")
    yield "timing"
    navigator.choose("Calibrate by tapping")
    yield "calibration"
    navigator.back(3)


def _runs(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Campaigns")
    yield "campaigns"
    navigator.choose("Sudden End", "Begin", "Normal")
    navigator.wait_until(lambda: navigator.game.music_player.is_loading_games_song)
    yield "loading screen"
    navigator.wait_for("RunView")
    navigator.wait(1)
    yield "play"
    navigator.walk_to_a_panel()
    yield "level up"
    navigator.press(key.ENTER)
    with patch.object(MusicPlayer, "waiting_for_sound", True):
        navigator.wait()
        yield "no sound"
    navigator.wait()
    navigator.back()
    for name in (
        "pause",
        "carried",
        "controls",
        "signals",
        "pieces",
        "ground",
        "statuses",
        "hints",
    ):
        yield name
        navigator.press(key.RIGHT)
    navigator.press(key.F1)
    yield "debug view, asking"
    navigator.choose("No, keep my score", "Save and go to the title")
    yield "title, with a save"
    navigator.choose("Play", "Saved runs")
    yield "saved runs"
    navigator.press(key.ENTER)
    navigator.choose("Abandon")
    yield "abandon"
    navigator.choose("Keep it", "Continue")
    yield from _to_the_end(navigator, "Another run", "summary, death")
    navigator.choose("Back to the title", "Campaigns", "Short And Sweet", "Begin", "Normal")
    yield from _to_the_end(navigator, "Another run", "summary, victory")
    for label, name in (("Your build", "summary, build"), ("Timing", "summary, timing")):
        navigator.choose(label)
        yield name
    navigator.choose("Back to the title")


def _to_the_end(navigator: Navigator, first_choice: str, name: str) -> Iterator[str]:
    """Walks on, taking any skill, until the panel that starts with `first_choice` opens."""
    navigator.wait_until(lambda: not navigator.is_on("LoadingScreen"))
    navigator.walk_to_a_panel()
    while navigator.label != first_choice:
        navigator.press(key.ENTER)
        navigator.walk_to_a_panel()
    yield name


def _story(navigator: Navigator) -> Iterator[str]:
    def read(*symbols: int) -> None:
        for symbol in symbols:
            navigator.lay_out()
            navigator.wait(1)
            navigator.press(symbol)
            navigator.wait()

    def walk(*symbols: int) -> None:
        for symbol in symbols:
            navigator.press(symbol)
            navigator.wait(0.5)

    navigator.choose("Campaigns", "The Silent Bell", "Begin with no beat", "Normal")
    navigator.wait_for("RunView")
    navigator.wait()
    yield "opening"
    read(key.ENTER)
    yield "opening, with a speaker"
    read(key.DELETE)
    yield "labelled stairs"
    walk(key.RIGHT)
    yield "speaker"
    read(key.ENTER, key.ENTER)
    yield "speaker, later"
    read(key.DELETE)
    walk(key.DOWN, *[key.RIGHT] * 4)
    navigator.wait_for("LoadingScreen")
    navigator.wait_for("RunView")
    navigator.walk_to_a_panel()
    yield "retry"
    navigator.choose("Save and go to the title", "Campaigns")
    navigator.select("The Silent Bell")
    yield "campaigns, under way"
    navigator.press(key.ENTER)
    yield "campaign"
    navigator.choose("Begin with no beat", "Normal")
    navigator.wait_for("RunView")
    read(key.DELETE)
    walk(key.DOWN, key.RIGHT, key.RIGHT, key.UP, key.UP)
    navigator.walk_to_a_panel()
    yield "ending"
    read(key.DELETE)  # In a tiny window, one page becomes several.
    navigator.choose("Back to the title")


def _records(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Records")
    yield "best scores"
    navigator.press(key.RIGHT)
    yield "replays"
    navigator.press(key.ENTER)
    navigator.wait_for("ReplayView")
    yield "replay"
    yield from _to_the_end(navigator, "Watch again", "end of a replay")
    navigator.choose("Back to the title")


def _level(navigator: Navigator) -> Iterator[str]:
    navigator.choose("Play", "Single level")
    yield "levels"
    navigator.choose("First Steps", "Normal")
    yield from _to_the_end(navigator, "On to the dungeon!", "results")
    navigator.press(key.ENTER)


def _hud(navigator: Navigator) -> Iterator[str]:
    def player() -> Player:
        assert navigator.game.router.levels.session is not None
        return navigator.game.router.levels.session.conductor.attempt.frame.player

    navigator.choose("Single level", "Bazaar", "Normal")
    navigator.wait_for("LevelView")
    navigator.wait(1)
    yield "sign"
    navigator.wait_until(lambda: player().tile[0] == SHOP_X, pressing=key.RIGHT)
    yield "shop"
    navigator.wait_until(lambda: player().offer, pressing=key.RIGHT)
    navigator.wait(2)
    yield "boss bar and skill offer"
    navigator.press(key.M)
    yield "large map"
    navigator.press(key.M)
    yield from _workbench(navigator)
    navigator.back()
    navigator.choose("Back to the title", "Play")


def _workbench(navigator: Navigator) -> Iterator[str]:
    """Visits the workbench's pages. These alone need a keyboard, which designers have."""
    navigator.press(key.F1)
    navigator.wait()
    navigator.lay_out()
    navigator.press(key.N, key.PERIOD)
    navigator.wait(1)
    yield "workbench, brain"
    navigator.press(key.TAB)
    yield "workbench, tuning"
    navigator.press(key.F1)


def _songs(navigator: Navigator) -> Iterator[str]:
    navigator.wait_until(lambda: not navigator.game.music_player.wait)
    navigator.choose("Songs")
    navigator.press(key.RIGHT)
    yield "songs"
    navigator.choose(f"{JAPANESE}.wav")
    yield "finding the beat"
    navigator.wait_until(lambda: navigator.game.music_player.song.path.stem == JAPANESE)
    navigator.wait()
    navigator.choose("Double", symbol=key.PAGEDOWN)
    yield "song"
