"""Random kits play among traps and shops in the dark, and the referee judges each beat."""

import random

import pytest

from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.snapshot import restore, snapshot
from rhythm_dungeon.engine.world.equipment import Kit
from rhythm_dungeon.game.bots import Script
from tests.helpers.room import Room, area, enemy, library, thing

WIDTH, HEIGHT = 12, 9
RULES = library().own_rules
KINDS = [name for name, kind in RULES.enemies.items() if kind.size == 1]


def random_floor(draw):
    legend = {
        "s": thing("shop"),
        "l": thing("light"),
        "%": thing("barrel"),
        "c": thing("chest", item=draw.choice(list(RULES.wares)), gold=5),
        **{letter: thing("item", kind=draw.choice(list(RULES.items))) for letter in "ijk"},
        **{letter: enemy(draw.choice(KINDS), experience=6, movement="hunt") for letter in "ABC"},
    }
    cells = ["@", *draw.choices("." * 40 + "#####_+" + "".join(legend), k=WIDTH * HEIGHT - 1)]
    draw.shuffle(cells)
    corners = [divmod(place, WIDTH) for place, cell in enumerate(cells) if cell == "."]
    traps = [
        area("trap", x, y, draw.randint(1, 4), draw.randint(1, 4), kind=kind, offset_beats=x)
        for kind, (y, x) in zip(RULES.traps, draw.sample(corners, len(RULES.traps)), strict=True)
    ]
    kit = Kit(
        weapon=draw.choice(list(RULES.weapons)),
        items=tuple(draw.sample([name for name, i in RULES.items.items() if not i.slot], 8)),
        skills=tuple(draw.sample(list(RULES.skills), 3)),
        charges={"potion": 2, "bomb": 3},
        gold=300,
    )
    return Room(
        "\n".join("".join(cells[y * WIDTH :][:WIDTH]) for y in range(HEIGHT)),
        *traps,
        seed=draw.randrange(1000),
        god=draw.random() < 0.6,
        kit=kit,
        properties={"dark": True, "grows": True},
        **legend,
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_floor_is_unfair_and_a_snapshot_on_any_beat_changes_nothing(seed):
    draw = random.Random(seed)
    room = random_floor(draw)
    letters = draw.choices("UDLR" * 5 + ".NSEWHHGGQPPPTXBOK123", k=50)
    for command in Script("".join(letters)).commands:
        twin = restore(snapshot(room.attempt.world), room.loaded.level, room.loaded.rules)
        advance(twin, command)
        frame, again = room.step(command), FrameBuilder(twin).frame()
        assert snapshot(twin) == snapshot(room.attempt.world)
        assert (again.player, again.sight, again.traps) == (frame.player, frame.sight, frame.traps)
        if frame.outcome:
            break
