"""A plug-in reads the level through a scene, and changes it through a director."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from rhythm_dungeon.engine import encounters
from rhythm_dungeon.engine.actions.runner import stop_action
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Direction, Tile, disc, steps_to, toward
from rhythm_dungeon.engine.brain.batch import FLAGS, VALUES, Batch
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.combat.statuses import end_status, give_status
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Links, Placement, Spawner
from rhythm_dungeon.engine.definitions.rules import scale_hits
from rhythm_dungeon.engine.movement.spawning import links_at
from rhythm_dungeon.engine.senses.awareness import give_up, raise_alert, would_fight
from rhythm_dungeon.engine.world import bodies
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, open_ground, shot_path
from rhythm_dungeon.engine.world.state import Arrival, Encounter, Event, Moment, Note
from rhythm_dungeon.engine.world.teams import set_team, team_of
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Noise, Style, Threat
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks

NoteValue = TypeVar("NoteValue", bool, int, str, tuple[int, ...])
_MAX_DELAY_BEATS = 1000
_MAX_NOTE_NUMBER = 2**63 - 1


class Fighter:
    """This is a live, read-only view of the player or an enemy. Views of one fighter are equal."""

    __slots__ = ("_body", "_world")

    def __init__(self, world: World, body: bodies.Fighter) -> None:
        self._world = world
        self._body = body

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fighter) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    @property
    def id(self) -> int:
        return self._body.id

    @property
    def tile(self) -> Tile:
        """Returns the fighter's tile, which is the top-left one of a large body."""
        return self._body.tile

    @property
    def size(self) -> int:
        return self._body.size

    @property
    def facing(self) -> Direction:
        return self._body.facing

    @property
    def team(self) -> str:
        return team_of(self._world, self._body)

    @property
    def health(self) -> int:
        return self._body.health

    @property
    def full_health(self) -> int:
        return self._world.full_health_of(self._body)

    @property
    def weapon(self) -> str:
        return self._body.weapon

    @property
    def statuses(self) -> tuple[str, ...]:
        """Returns the names of the fighter's statuses, oldest first."""
        return tuple(status.name for status in self._body.statuses)

    def steps_to(self, tile: Tile) -> int:
        """Returns the steps from the body's edge to a tile, ignoring walls. A neighbour is 1."""
        return steps_to(self.tile, self.size, tile)

    def toward(self, tile: Tile) -> Direction:
        return toward(self.tile, self.size, tile)


class Player(Fighter):
    """This is a plug-in's view of the player."""

    __slots__ = ()

    @property
    def still_beats(self) -> int:
        """Returns the beats since the player's last step, which is 0 on the beat of a step."""
        return self._world.beat - self._world.hero.stepped_beat

    @property
    def streak(self) -> int:
        """Returns the number of beats in a row with a command and without a wound."""
        return self._world.hero.streak


class Enemy(Fighter):
    """This is a plug-in's view of an enemy."""

    __slots__ = ()
    _body: bodies.Enemy

    @property
    def kind(self) -> str:
        return self._body.kind

    @property
    def state(self) -> str:
        """Returns `idle`, `suspicious` or `alert`."""
        return self._body.awareness

    @property
    def action(self) -> str | None:
        return self._body.action

    @property
    def spawn(self) -> Tile:
        return self._body.spawn

    @property
    def settings(self) -> EnemyDefinition:
        """Returns the enemy's settings, under the names that data gives them."""
        return self._world.definition(self._body)

    @property
    def target(self) -> Fighter:
        """Returns whom the enemy fights or watches for: the player, or an enemy of another team."""
        return view_of(self._world, self._world.target(self._body))

    @property
    def target_tile(self) -> Tile:
        """Returns the tile of the enemy's target or, of a large target, the nearest one."""
        return self._world.target_tile(self._body)

    def fact(self, name: str) -> int:
        """Returns any flag or value that a consideration in data can ask for."""
        return int(Crowd(Batch(self._world, self.settings, [self._body])).facts(name)[0])


class Crowd:
    """Holds the enemies that share their settings and decide on this beat."""

    __slots__ = ("_batch",)

    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def __len__(self) -> int:
        return len(self._batch.enemies)

    def __iter__(self) -> Iterator[Enemy]:
        return iter(enemies_of(self._batch.world, self._batch.enemies))

    @property
    def tiles(self) -> NDArray[np.int64]:
        """Returns a row of (x, y) for each enemy."""
        return self._batch.tiles.copy()

    def facts(self, name: str) -> NDArray[np.int64]:
        """Returns the named flag or value for each enemy."""
        known = FLAGS | VALUES
        return self._batch.fact(known.get(name) or known[checks.name(name, known)]).copy()


def view_of(world: World, body: bodies.Fighter) -> Fighter:
    return Enemy(world, body) if isinstance(body, bodies.Enemy) else Player(world, body)


def enemies_of(world: World, enemies: Sequence[bodies.Enemy]) -> list[Enemy]:
    return [Enemy(world, enemy) for enemy in enemies]


class EncounterView(NamedTuple):
    """This shows a spawner's fight as it stands now."""

    id: int
    """This is the id of its spawner, which its events have as their `who`."""
    name: str
    wave: int
    """The number of the wave in hand counts from 1, and is 0 while no fight is on."""
    is_over: bool
    """It has been cleared, and will not begin again by itself."""


class Scene:
    """This is a read-only view of the level. Keep it, and its fighters, for one call only."""

    __slots__ = ("_world",)

    def __init__(self, world: World) -> None:
        self._world = world

    @property
    def beat(self) -> int:
        return self._world.beat

    @property
    def bar_beat(self) -> int:
        """Returns the beat's place in its bar, which is 0 on a downbeat."""
        return self._world.song.bar_beat(self.beat)

    @property
    def section(self) -> str:
        """Returns the song's section: `break`, `verse` or `chorus`."""
        return self._world.song.section(self.beat).value

    @property
    def player(self) -> Player:
        return Player(self._world, self._world.hero)

    @property
    def enemies(self) -> list[Enemy]:
        """Returns the enemies that are awake, in order of id."""
        return enemies_of(self._world, list(self._world.awake.values()))

    def fighter(self, id_: int | None) -> Fighter | None:
        """Returns the living fighter with an id, such as an event's `who` or `by`, or None."""
        world = self._world
        body = None if id_ is None else world.fighter(id_)
        return view_of(world, body) if body else None

    def fighter_on(self, tile: Tile) -> Fighter | None:
        world = self._world
        body = world.fighter_on(tile)
        return view_of(world, body) if body else None

    def is_floor(self, tile: Tile) -> bool:
        """Tells whether a tile can be walked on, ignoring fighters."""
        return tile in self._world.floor()

    def things_on(self, tile: Tile) -> list[str]:
        """Returns the Tiled classes of the things on a tile, such as `prop` or `barrel`."""
        return [thing.role for thing in self._world.things_at.get(tile, ())]

    def line(self, start: Tile, through: Tile, length_tiles: int = MAX_LINE_TILES) -> list[Tile]:
        """Returns a line of tiles from beside `start`, up to a wall, a shut door or a prop."""
        air = self._world.unblocked(self._world.terrain.open_to_shots)
        return [
            tile for tile in shot_path(self._world, start, through, length_tiles) if tile in air
        ]

    def disc(self, centre: Tile, radius_tiles: int) -> list[Tile]:
        """Returns a tile and those round it, without walls. A radius of 1 takes in the corners."""
        tiles = disc(centre, 1, checks.whole(radius_tiles, maximum=MAX_LINE_TILES))
        return [tile for tile in tiles if tile in self._world.terrain.open_tiles]

    @property
    def encounters(self) -> list[EncounterView]:
        """Returns the fight of each spawner on the level."""
        states = self._world.encounters
        return [
            EncounterView(s.id, s.name, state.wave, state.armed_beat is None and not state.wave)
            for s in self._world.level.spawners.values()
            for state in [states.get(s.id) or Encounter()]
        ]

    def roll(self, sides: int, purpose: str, who: Fighter | None = None) -> int:
        """Returns 0 to `sides` - 1, always the same for one seed, beat, purpose and fighter."""
        return self._world.rng.below(checks.whole(sides, 1), who.id if who else HERO, purpose)

    def recall(self, key: str, default: NoteValue, who: Fighter | None = None) -> NoteValue:
        """Returns the value that any plug-in stored with `Director.remember`, or the default."""
        return cast(NoteValue, self._world.notes.get(_note_key(key, who), default))


def _note_key(key: str, who: Fighter | None) -> str:
    return f"{who.id if who else ''}:{key}"


class Director(Scene):
    """A director is a scene that can also be changed, in ways that are fair to the player."""

    __slots__ = ("_name",)

    def __init__(self, world: World, name: str) -> None:
        super().__init__(world)
        self._name = name

    def remember(self, key: str, value: Note, who: Fighter | None = None) -> None:
        """Keeps a bool, an int, a str or a tuple of ints in the world, for `recall`."""
        self._world.notes[_note_key(key, who)] = _check_note(value)

    def mark(
        self, tiles: Iterable[Tile], damage: int = 1, in_beats: int = 1, by: Fighter | None = None
    ) -> None:
        """Marks a blast that nothing stops. It spares the side of whoever it is `by`.

        It falls no sooner than the difficulty's `min_warning_beats`.
        """
        world, damage = self._world, checks.whole(damage, 1)
        in_beats = checks.whole(in_beats, 1, _MAX_DELAY_BEATS)
        due_beat = world.beat + max(in_beats, world.profile.min_warning_beats)
        if marked := open_ground(world, checks.tiles(tiles)):
            if isinstance(by, Enemy):
                damage = scale_hits(damage, world.profile_of(by._body).damage_percent)
            team, id_ = by.team if by else NEUTRAL, world.new_id()
            blow = Blow(id_, self._name, team, Style.BLAST, marked[0], damage, unblockable=True)
            world.threats.append(Threat(id_, marked, due_beat, blow))

    def heal(self, who: Fighter, hits: int) -> None:
        world, hits = self._world, checks.whole(hits)
        body = world.fighter(who.id)
        if body and body.health:
            heal(world, body, hits)
            if who.id != HERO:
                world.refresh(world.enemies[who.id])

    def give(
        self, who: Fighter, status: str, beats: int | None = None, by: Fighter | None = None
    ) -> None:
        """Gives a status for `beats`, or else for its own time, unless the fighter is immune."""
        world = self._world
        status = checks.name(status, world.rules.statuses)
        beats = None if beats is None else checks.whole(beats, 0, _MAX_DELAY_BEATS)
        if (body := world.fighter(who.id)) and body.health:
            give_status(world, body, status, by.id if by else None, beats)

    def cure(self, who: Fighter, status: str) -> None:
        """Ends a status, if the fighter has it."""
        status = checks.name(status, self._world.rules.statuses)
        if body := self._world.fighter(who.id):
            end_status(self._world, body, status)

    def alert(self, enemy: Enemy) -> None:
        """Alerts an enemy, unless it cannot hurt the player or would give up at once."""
        world = self._world
        body = world.enemies.get(enemy.id)
        if body and body.awareness is not Awareness.ALERT and would_fight(world, body):
            world.wake([body])
            raise_alert(world, body)
            if body.memory is None:  # It may have chosen to idle already on this beat.
                stop_action(world, body)

    def calm(self, enemy: Enemy) -> None:
        """Makes an enemy that is suspicious or alert give up, and walk back to its post."""
        world = self._world
        body = world.enemies.get(enemy.id)
        if body and body.awareness is not Awareness.IDLE:
            give_up(world, body)
            body.poised = ""
            if body.memory is None:  # It may have chosen to pursue already on this beat.
                stop_action(world, body)

    def start_encounter(self, spawner: int | str) -> None:
        """Starts the fight of each spawner with this name or id, on this beat or the next.

        The player may be anywhere. A fight that is already on goes on.
        """
        for each in self._spawners(spawner):
            encounters.ask_to_start(self._world, each)

    def reset_encounter(self, spawner: int | str) -> None:
        """Calls off a spawner's fight, removes its enemies and arms it again, even if cleared."""
        for each in self._spawners(spawner):
            encounters.ask_to_reset(self._world, each)

    def _spawners(self, wanted: int | str) -> list[Spawner]:
        spawners = self._world.level.spawners.values()
        known = {name: each for each in spawners for name in (each.name, str(each.id)) if name}
        name = checks.name(str(wanted), known)
        return [each for each in spawners if name in (each.name, str(each.id))]

    def make_noise(self, tile: Tile, radius_tiles: int) -> None:
        """Makes a noise, which draws the enemies that hear it on this beat or the next."""
        radius_tiles = checks.whole(radius_tiles, maximum=MAX_LINE_TILES)
        self._world.noises.append(Noise(checks.tile(tile), radius_tiles))

    def set_team(self, enemy: Enemy, team: str | None) -> None:
        """Moves an enemy to a team or, given None, back to its own. It then picks a new target."""
        world = self._world
        name = "" if team is None else str(checks.instance(team, str, "a team's name or None"))
        if body := world.enemies.get(enemy.id):
            set_team(world, body, match(name, world.rules.teams) or name)

    def summon(self, kind: str, tile: Tile) -> bool:
        """An alert enemy arrives by a portal. Returns False if it could not stand there."""
        world, tile = self._world, checks.tile(tile)
        kind = checks.name(kind, world.vocabulary["kind"])
        definition = world.rules.enemies[kind]
        if tile not in world.floor(definition.size, definition.flies):
            return False
        due_beat = world.beat + max(1, world.rules.combat.portal_beats)
        links = links_at(world, definition, tile, Links())
        placement = Placement(world.new_id(), kind, tile, links=links)
        world.arrivals.append(Arrival(placement, due_beat, alert=True))
        return True

    def award(self, points: int) -> None:
        self._world.hero.score += checks.whole(points)

    def announce(self, name: str, who: Fighter | None = None, amount: int | None = None) -> None:
        """Adds a `custom` event to this beat's frame."""
        name, who = str(checks.instance(name, str, "text")), who or self.player
        amount = (
            None if amount is None else checks.whole(amount, -_MAX_NOTE_NUMBER, _MAX_NOTE_NUMBER)
        )
        self._world.events.append(Event(Moment.CUSTOM, who.id, who.tile, None, amount, name))


def _check_note(value: object) -> Note:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value.encode().decode()  # Only text that a snapshot can hold.
    if isinstance(value, tuple):
        return tuple(checks.whole(part, -_MAX_NOTE_NUMBER, _MAX_NOTE_NUMBER) for part in value)
    try:
        return checks.whole(value, -_MAX_NOTE_NUMBER, _MAX_NOTE_NUMBER)
    except checks.BadValueError:
        raise checks.BadValueError(value, "a bool, an int, a str or a tuple of ints") from None
