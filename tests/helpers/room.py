"""A room is a test level that is drawn in ASCII, and played a beat at a time.

    #  wall     @  the player     +  door
    .  floor    >  the exit       _  pit

Any other character is what its keyword says: a kind of enemy, `enemy(kind, **settings)` or
`thing(class, **properties)`. Enemies notice the player from anywhere unless told otherwise.

An object that can be wired is named for its letter, so `L=thing("lever", targets="G")` is
linked to every `G`. An `area` takes its name from `named`.
"""

from functools import cache
from textwrap import dedent

from rhythm_dungeon.content.levels.loader import build_level
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.bots import Script, bot_named
from tests.helpers.referee import Referee
from tools.harness.ascii_map import AsciiMap

BLIND = {"detection_radius": 0}
ONE_BEAT_SIGNS = ("difficulties.normal.min_warning_beats=1",)
"""With these changes, Normal times each blow by its own settings alone."""


def enemy(kind="cultist", **settings):
    """Returns an enemy for a legend. Double underscores stand for the dots of a nested setting."""
    settings = {name.replace("__", "."): value for name, value in settings.items()}
    return "enemy", {"kind": kind, "detection": "radial", "detection_radius": 5000, **settings}


def thing(class_name, **properties):
    return class_name, properties


def area(class_name, left, top, width, height, **properties):
    return lambda sketch: sketch.place(class_name, (left, top), properties, (width, height))


def route(*corners, loops=False):
    return lambda sketch: sketch.route(corners, loops)


@cache
def library(*changes, packs=()):
    return Library(Packs.including(packs), changes)


_STANDARD = {"@": thing("player"), ">": thing("exit"), "+": thing("door"), "_": thing("pit")}


class TunedReferee(Referee):
    """This referee goes by the tuned settings, and lets an enemy walk back to a new ground."""

    def __init__(self, attempt, earlier):
        vars(self).update(vars(earlier), attempt=attempt, keeping={})

    def settings(self, body):
        return self.attempt.world.definition(self.attempt.world.enemies[body.id])

    def check_sections(self, frame):
        """The tuned settings already include any overlay, so they cannot judge it."""

    def check_bounds(self, frame, body):
        settings = self.settings(body)
        try:
            super().check_bounds(frame, body)
            self.keeping[body.id] = settings
        except AssertionError:
            if settings.movement != "stand_ground" or self.keeping.get(body.id) is settings:
                raise


class Room:
    """Plays a small level, and has the referee judge every beat."""

    def __init__(
        self,
        picture,
        *drawn,
        changes=(),
        packs=(),
        seed=0,
        god=True,
        difficulty="normal",
        explain=False,
        properties=None,
        kit=None,
        song=None,
        hero="",
        **legend,
    ):
        rows = dedent(picture).strip().splitlines()
        sketch, legend, self.ids = AsciiMap(rows), _STANDARD | legend, {}
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter not in "#.":
                    meaning = legend[letter]
                    class_name, values = enemy(meaning) if isinstance(meaning, str) else meaning
                    row = CLASSES.get(class_name)
                    if row and (row.sends or row.receives):
                        values = {"named": letter, **values}
                    self.ids.setdefault(letter, []).append(sketch.place(class_name, (x, y), values))
        for draw in drawn:
            draw(sketch)
        loaded = build_level(
            sketch.tiled(properties or {}), library(*changes, packs=packs).for_hero(hero)
        )
        if loaded.forgiven:
            raise InputError(*loaded.forgiven)
        self._begin(Attempt(loaded, seed, god, difficulty, explain, kit=kit, song=song))

    @classmethod
    def on(cls, loaded, god=True):
        """Returns a room that plays a loaded map, whose enemies have no letters."""
        room = cls.__new__(cls)
        room._begin(Attempt(loaded, god=god))
        return room

    def _begin(self, attempt):
        self.attempt, self.loaded = attempt, attempt.loaded
        self.frames = [self.attempt.frame]
        self._referee = Referee(self.loaded, self.attempt.frame)

    @property
    def frame(self):
        return self.attempt.frame

    @property
    def player(self):
        return self.frame.player

    @property
    def foes(self):
        return [body for body in self.frame.enemies if not body.is_friend]

    def step(self, command):
        self.frames.append(self.attempt.step(command))
        self._referee.judge(self.frame)
        return self.frame

    def tune(self, setting, value, scope):
        """Changes a setting in play, for the enemy with a letter or for a whole kind."""
        self.attempt.tune(setting, str(value), self.ids.get(scope, [scope])[0])
        self._referee = TunedReferee(self.attempt, self._referee)

    def step_back(self):
        self.frames[-2:] = [self.attempt.step_back()]
        self._referee.last, self._referee.before_last = self.frame, None
        self._referee.settled.clear()

    def play(self, moves):
        for command in Script(moves).commands:
            self.step(command)

    def let(self, bot, beats=600):
        """Lets a bot play until the enemies are gone or the level ends."""
        pilot = bot_named(bot)(self.loaded)
        while self.foes and not self.frame.outcome and self.frame.beat < beats:
            self.step(pilot(self.frame))

    def wait(self, beats):
        self.play("." * beats)

    def wait_until(self, condition, most=200):
        """Waits until the condition holds, and returns that beat."""
        for _ in range(most):
            if condition():
                return self.frame.beat
            self.wait(1)
        raise AssertionError(f"not within {most} beats")

    def all(self, letter):
        return [body for body in self.frame.enemies if body.id in self.ids[letter]]

    def __getitem__(self, letter):
        (body,) = self.all(letter)
        return body

    def beside_player(self, letter):
        return any(steps_to(b.tile, b.size, self.player.tile) == 1 for b in self.all(letter))

    def trail(self, letter):
        """Returns the enemy's tile on each beat so far."""
        (id_,) = self.ids[letter]
        return [body.tile for frame in self.frames for body in frame.enemies if body.id == id_]

    def step_beats(self, letter):
        trail = self.trail(letter)
        return [beat for beat in range(1, len(trail)) if trail[beat] != trail[beat - 1]]

    def beats_of(self, moment, letter=None):
        """Returns the beats with such an event, for anyone or for one letter ("@" included)."""
        who = None if letter is None else [0] if letter == "@" else self.ids[letter]
        return [
            frame.beat
            for frame in self.frames
            for event in frame.events
            if event.moment == moment and (who is None or event.who in who)
        ]
