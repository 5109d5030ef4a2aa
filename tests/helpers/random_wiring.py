"""These helpers draw a seeded map of pieces that are wired at random, and play it at random.

To add a piece, give it a row in `PIECES`. Its class's row in `CLASSES` says whether it is linked.
"""

import random

from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.engine.basics.song_form import Section, SongForm
from rhythm_dungeon.engine.beat import advance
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
STEPS_BACK = 2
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
ON_LAYERS = ("wall", "wall", "pit", "water", "ice")
"""A layer that is a target holds one of these."""
SECRET_WALLS = ((0, 2), (1, 2), (2, 2), (2, 1))
"""These walls shut off a corner, but for a way in at `SECRET_WAY`."""
SECRET_WAY = (2, 0)
OVERLAYS = ("trigger", "spawner", "light", "conveyor")
"""These take no floor, so they are drawn over other pieces."""


def random_room(seed, pieces=18):
    """Returns a `Room` in which every source has some targets, which may make loops."""
    draw, free = random.Random(seed), {(x, y) for x in range(WIDTH) for y in range(HEIGHT)}
    free.remove((WIDTH // 2, HEIGHT // 2))
    weights = [weight for weight, _ in PIECES.values()]
    walls, placed, layers = _walls_and_layers(draw, free)
    for number, class_name in enumerate(draw.choices(list(PIECES), weights, k=pieces)):
        if box := _free_box(draw, class_name, free):
            placed.append((class_name, box, {"named": f"n{number}", **PIECES[class_name][1](draw)}))
    if sum(class_name in ENDS for class_name, _, _ in placed) < 2:
        placed = [each for each in placed if each[0] != "teleporter"]
    gaps = (box for name, box, *_ in (*placed, *layers) if name in ("pit", "cracked_wall", "wall"))
    floorless = {*walls}.union(*map(_tiles, gaps))
    placed = [each for each in placed if each[0] != "conveyor" or _tiles(each[1]) - floorless]
    names = [own["named"] for class_name, _, own in placed if CLASSES[class_name].receives]
    names += [name for _, _, name, _ in layers] * 2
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
    rows = [["#" if (x, y) in walls else "." for x in range(WIDTH)] for y in range(HEIGHT)]
    rows[HEIGHT // 2][WIDTH // 2] = "@"
    return Room(
        "\n".join(map("".join, rows)),
        *(area(class_name, *box, **own) for class_name, box, own in placed),
        *(_layer(*each) for each in layers),
        seed=seed,
        song=SONG,
        difficulty=draw.choice(["normal", "hard"]),
        properties={"par_bars": 10} | maybe(draw, dark=True),
    )


def _walls_and_layers(draw, free):
    """Returns the walls of any secret room, any cracked wall into it, and the switched layers."""
    walls, cracks, layers = SECRET_WALLS if draw.random() < 0.3 else (), [], []
    if walls:
        free -= {*walls, SECRET_WAY}
        if draw.random() < 0.5:
            cracks.append(("cracked_wall", (*SECRET_WAY, 1, 1), {"named": "way"}))
        else:
            layers.append(("wall", (*SECRET_WAY, 1, 1), "way", True))
    for number, class_name in enumerate(draw.choices(ON_LAYERS, k=draw.randint(0, 2))):
        if box := _free_box(draw, class_name, free):
            layers.append((class_name, box, f"layer{number}", draw.random() < 0.5))
    return walls, cracks, layers


def _layer(class_name, box, name, visible):
    def draw(sketch):
        sketch.give_layer(sketch.place(class_name, box[:2], {}, box[2:]), name, visible)

    return draw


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
    """Plays a random room under the referee, and checks that its state can be saved and undone.

    A world that is restored from a snapshot halfway must play on to the same end.
    """
    room, draw = random_room(seed), random.Random(f"moves {seed}")
    twin = None
    for beat in range(beats):
        if room.frame.outcome is not None:
            break
        world = room.attempt.world
        if beat == beats // 2:
            twin = restore(snapshot(world), world.level, room.loaded.rules)
        letter = draw.choice(MOVES)
        room.step(command := letter and Command(letter))
        if twin:
            advance(twin, command)
    saved = snapshot(room.attempt.world)
    assert snapshot(restore(saved, world.level, room.loaded.rules)) == saved
    assert twin is None or snapshot(twin) == saved, "a restored world played on differently"
    commands = room.attempt.commands[-STEPS_BACK:]
    for before in room.frames[-2 : -2 - len(commands) : -1]:
        assert room.attempt.step_back() == before, "a step back gave another frame"
    for command, after in zip(commands, room.frames[-len(commands) :], strict=True):
        assert room.attempt.step(command) == after, "a beat went differently after a step back"
    return room
