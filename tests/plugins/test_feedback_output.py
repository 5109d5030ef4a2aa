"""A feedback output hears every cue, may stand in for the game's own, and cannot affect play."""

from pathlib import Path

from rhythm_dungeon.content.plugin_loader import PackCode, allow_code
from rhythm_dungeon.ui.play.feedback.screen_shake import ScreenShake
from tests.helpers.presenter_harness import PresenterHarness
from tests.helpers.room import Room

EXAMPLE = Path(__file__).parents[2] / "examples" / "proving_ground"
OUTPUTS = """
from rhythm_dungeon.plugins import FeedbackOutput

class Rumble(FeedbackOutput):
    replaces = ("sound", "jolt")

    def play(self, cue):
        print(cue.event.moment, cue.kind, cue.settings.sound)
        if cue.event.moment == "died":
            raise OSError("unplugged")

class Smell(FeedbackOutput):
    replaces = ("sounds",)

    def play(self, cue): ...
"""


def show_with(pack, picture, **legend):
    allow_code(PackCode.read(pack))
    return PresenterHarness(Room(picture, packs=(pack,), **legend))


def test_the_example_adds_captions_to_the_games_own_sounds(caplog):
    show = show_with(EXAMPLE, "@a", a="golem").until(0.4)
    lines = ["[golem: sees you]", "[golem: winds up]", "[golem: no guard will stop it]"]
    assert caplog.messages == lines
    assert show.heard("warning")


def test_an_output_stands_in_for_the_game_until_it_fails(write, capsys):
    show = show_with(write("p/plugins/outputs.py", OUTPUTS).parents[1], "@a", a="cultist")
    show.press("R", 1).until(1.1)
    assert "hurt cultist thud" in capsys.readouterr().out.splitlines()
    assert (show.sounds, show.presenter.screen_shake, show.tiles_of("slash")) == (
        [],
        ScreenShake(),
        [(1, 0)],
    )

    show.press("R", 3).press("R", 4)
    (fault,) = show.session.faults
    assert fault.endswith('outputs.py:10: the plug-in "rumble" failed: OSError: unplugged')
    assert show.heard("step")
    assert not show.conductor.attempt.world.faults
    (left_out,) = show.session.loaded.library.broken_plugins
    assert "Smell was left out" in left_out
    assert left_out.endswith('did you mean "sound"?')
