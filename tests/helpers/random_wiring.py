"""These helpers draw a seeded map of pieces that are wired at random, and play it at random.

To add a piece, give it a row in `PIECES`. Its class's row in `CLASSES` says whether it is linked.
"""

import random

from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.snapshot import restore, snapshot
from tests.helpers.room import Room, area

WIDTH, HEIGHT = 9, 7
KINDS = ("cultist", "slime", "wraith", "skeleton", "archer", "soldier")
FACINGS = ("left", "right", "up", "down")
WHENS = ("enter", "cleared", "fight", "start", "signal", "verse", "chorus", "break", "song_end")
SONG = SongForm(
    loop_beats=40,
    sections=((0, Section.VERSE), (3, Section.CHORUS), (6, Section.BREAK), (8, Section.VERSE)),
)
MOVES = [*"LRUDLRUDLRUDLRUDWENSHGPTK", None]


def maybe(draw, chance=0.3, **properties):
    return properties if draw.random() < chance else {}


PIECES = {
    "lever": (5, lambda draw: {}),
    "plate": (5, lambda draw: {}),
    "trigger": (4, lambda draw: {"when": draw.choice(WHENS)}),
    "gate": (6, lambda draw: maybe(draw, 0.5, open=True)),
    "door": (1, lambda draw: maybe(draw, locked=True)),
    "chest": (1, lambda draw: {"item": draw.choice(["bomb", "apple", "spear"]), "gold": 3}),
    "enemy": (4, lambda draw: {"kind": draw.choice(KINDS)} | maybe(draw, hidden=True)),
    "spawner": (1, lambda draw: {"waves": "slime; swarm"} | maybe(draw, rearm_beats=3)),
    "trap": (3, lambda draw: {"kind": "spikes"} | maybe(draw, 0.5, off=True)),
    "light": (1, lambda draw: maybe(draw, 0.5, off=True)),
    "speaker": (2, lambda draw: {"text": "Hello."} | maybe(draw, hidden=True)),
    "barrel": (1, lambda draw: {}),
    "cracked_wall": (2, lambda draw: {}),
    "water": (2, lambda draw: {}),
    "ice": (4, lambda draw: {}),
    "crumbling_floor": (2, lambda draw: {}),
    "rhythm_floor": (2, lambda draw: {"rhythm": draw.choice(["x.", "xx.", "xxxx.."])}),
    "block": (5, lambda draw: {}),
    "pit": (2, lambda draw: {}),
    "teleporter": (5, lambda draw: {}),
    "conveyor": (
        8,
        lambda draw: {"facing": draw.choice(FACINGS), "rhythm": draw.choice(["x", "x.", "xx."])},
    ),
}
"""Each class has its weight, and a function that draws its properties."""
ENDS = ("teleporter", "plate", "block", "enemy")
"""A teleporter may lead to these."""
OVERLAYS = ("trigger", "spawner", "light", "conveyor")
"""These take no floor, so they are drawn over other pieces."""


def random_room(seed, pieces=18):
    """Returns a `Room` in which every source has some targets, which may make loops."""
    draw, free = random.Random(seed), {(x, y) for x in range(WIDTH) for y in range(HEIGHT)}
    free.remove((WIDTH // 2, HEIGHT // 2))
    weights = [weight for weight, _ in PIECES.values()]
    placed = []
    for number, class_name in enumerate(draw.choices(list(PIECES), weights, k=pieces)):
        if box := _free_box(draw, class_name, free):
            placed.append((class_name, box, {"named": f"n{number}", **PIECES[class_name][1](draw)}))
    if sum(class_name in ENDS for class_name, _, _ in placed) < 2:
        placed = [each for each in placed if each[0] != "teleporter"]
    floorless = {
        t for name, box, _ in placed if name in ("pit", "cracked_wall") for t in _tiles(box)
    }
    placed = [each for each in placed if each[0] != "conveyor" or _tiles(each[1]) - floorless]
    names = [own["named"] for class_name, _, own in placed if CLASSES[class_name].receives]
    ends = [own for name, _, own in placed if name in ENDS]
    for class_name, _, own in placed:
        if class_name == "teleporter":
            own["to"] = draw.choice([each for each in ends if each is not own])["named"]
        if CLASSES[class_name].sends and names:
            own["targets"] = ", ".join(draw.choices(names, k=draw.randint(1, 3)))
            own |= maybe(draw, 0.15, once=True) | maybe(draw, for_beats=draw.randint(1, 6))
            own |= maybe(draw, delay_beats=draw.randint(1, 3))
        if CLASSES[class_name].receives:
            own |= maybe(draw, 0.2, needs_all=True)
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    rows[HEIGHT // 2][WIDTH // 2] = "@"
    return Room(
        "\n".join(map("".join, rows)),
        *(area(class_name, *box, **own) for class_name, box, own in placed),
        seed=seed,
        song=SONG,
        difficulty=draw.choice(["normal", "hard"]),
        properties={"par_bars": 10} | maybe(draw, dark=True),
    )


def _free_box(draw, class_name, free):
    """Returns the left, top, width and height of a place for a piece, and takes it from `free`."""
    if class_name in OVERLAYS:
        least = 1 if class_name == "conveyor" else 3
        is_area = CLASSES[class_name].is_area
        width, height = (draw.randint(least, least + 3) if is_area else 1 for _ in "xy")
        return draw.randint(0, WIDTH - width), draw.randint(0, HEIGHT - height), width, height
    width, height = draw.choice(
        [(1, 1), (2, 1), (1, 3)] if CLASSES[class_name].is_area else [(1, 1)]
    )
    left, top = draw.choice(sorted(free))
    tiles = _tiles((left, top, width, height))
    if not tiles <= free:
        return None
    free -= tiles
    return left, top, width, height


def _tiles(box):
    left, top, width, height = box
    return {(left + dx, top + dy) for dx in range(width) for dy in range(height)}


def play_at_random(seed, beats=60):
    """Plays a random room under the referee, and checks that its state can be saved and undone."""
    room, draw = random_room(seed), random.Random(f"moves {seed}")
    for _ in range(beats):
        if room.frame.outcome is None:
            letter = draw.choice(MOVES)
            room.step(letter and Command(letter))
    world, last = room.attempt.world, room.frame
    saved = snapshot(world)
    assert snapshot(restore(saved, world.level, room.loaded.rules)) == saved
    command, before = room.attempt.commands[-1], room.frames[-2]
    assert room.attempt.step_back() == before
    assert room.attempt.step(command) == last
    return room
