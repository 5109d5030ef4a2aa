"""The world joins the state to its level and rules, with the indexes that keep a beat fast."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from rhythm_dungeon.engine.basics.region import Region, SpatialHash
from rhythm_dungeon.engine.basics.registry import Registry
from rhythm_dungeon.engine.basics.rhythm import Rhythm
from rhythm_dungeon.engine.basics.rng import Rng
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward, footprint
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.items import Boons, sum_boons
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing, Trap
from rhythm_dungeon.engine.definitions.rules import Difficulty, Rules
from rhythm_dungeon.engine.definitions.song import SectionDefinition
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.world.bodies import HERO, ActiveStatus, Awareness, Enemy, Fighter
from rhythm_dungeon.engine.world.indexes import LightIndex, SleeperIndex, ThingIndex
from rhythm_dungeon.engine.world.reasoning import ReasoningLog
from rhythm_dungeon.engine.world.state import Event, State
from rhythm_dungeon.engine.world.threats import Push, Style

T = TypeVar("T")

_TRAP_BLOCK_TILES = 4
_REGION_MARGIN_TILES = 4
"""A region of places for a large body depends on tiles this far beyond its own."""


class World(State):
    """A world is a level in play. What it adds to `State` is derived, or is empty between beats."""

    def __init__(self, level: Level, rules: Rules, state: State) -> None:
        super().__init__(**vars(state))
        self.level = level
        self.terrain = level.terrain.after(self.terrain_changes)
        """This is the terrain as it is now. Only `change_terrain` replaces it."""
        self.rules = rules.with_overlays
        self.vocabulary = rules.vocabulary
        self.rng = Rng(self.seed, self.beat)
        self.reasoning_log: ReasoningLog | None = None
        """The rules write their reasons in this log if there is one, and never read it."""
        self._difficulties = {name: level.pressure.on(d) for name, d in rules.difficulties.items()}
        self._own_difficulties: dict[tuple[str, int], Difficulty] = {}
        self.longest_reach_tiles = max((w.reach_tiles for w in rules.weapons.values()), default=0)
        """No weapon adds more reach than this."""
        self.events: list[Event] = []
        self.events_told = 0
        self.events_heard = 0
        """The listeners and the triggers have each had this many of the beat's events."""
        self.fired: set[Hashable] = set()
        """These triggers have fired on this beat, each with its owner and its `other`."""
        self.expired: list[tuple[Fighter, ActiveStatus]] = []
        """These statuses have just run their course, and wait for their `then` effects."""
        self.expiry_beat = self.beat
        """Statuses have last run out on this beat, so a new one must outlast it."""
        self.freed = False
        """This is set if the hero got free on this beat."""
        self.departed: dict[int, Enemy] = {}
        """These enemies died or merged on this beat. Triggers can still refer to them."""
        self.afflicted: dict[int, Enemy] = {}
        """These enemies have a status, so that those without one cost nothing."""
        self.pushes: list[Push] = []
        self.fallen: list[Enemy] = []
        self.disarmed: list[Enemy] = []
        self.dropped: list[Thing] = []
        self.stunned: list[Enemy] = []
        """Combat leaves the five lists above for the rest of the beat to settle."""
        self.holders: dict[Tile, Enemy] = {}
        """This maps tiles to enemies by `next`, which differs from `tile` only between beats."""
        self.awake: dict[int, Enemy] = {}
        """The awake enemies are in order of id. Every per-beat loop runs over these alone."""
        self.sleepers = SleeperIndex(self.terrain.open_tiles, level.detection_areas)
        self.traps = SpatialHash[Trap](_TRAP_BLOCK_TILES)
        for number, trap in enumerate(level.traps):
            self.traps.add(trap.tile, number, trap)
        self.thing_index = ThingIndex(self.terrain.open_tiles, self.things)
        self.things_at = self.thing_index.at
        self.lights = LightIndex(level.lights)
        self.regions: dict[Hashable, Region] = {}
        """This cache of regions loses those that are near an obstacle as it comes or goes."""
        self.views: dict[Hashable, Region] = {}
        """This cache of what can be seen from where is emptied whenever a door opens."""
        self.plans: dict[str, Any] = {}
        """The brain caches its plan for each definition here, until an enemy is tuned."""
        self._beat_cache: dict[Hashable, Any] = {}
        self._last_beat_cache: dict[Hashable, Any] = {}
        for enemy in self.enemies.values():
            self._index(enemy)
        self.count_boons()

    @property
    def profile(self) -> Difficulty:
        """Returns the current difficulty, with the level's pressure added."""
        return self._difficulties[self.difficulty]

    def profile_for(self, definition: EnemyDefinition) -> Difficulty:
        """Returns the difficulty that an enemy plays by. Its signs keep to the game's."""
        if definition.difficulty is None:
            return self._difficulties[self.difficulty]
        key = definition.difficulty, self.profile.min_warning_beats
        if key not in self._own_difficulties:
            own = self._difficulties[definition.difficulty]
            self._own_difficulties[key] = own.model_copy(update={"min_warning_beats": key[1]})
        return self._own_difficulties[key]

    def profile_of(self, enemy: Enemy) -> Difficulty:
        return self.profile_for(self.rules.enemies[enemy.definition])

    @property
    def full_health(self) -> int:
        """Returns the hero's full health, with boons."""
        return max(1, self.rules.hero.health + self.boons.health)

    @property
    def end_beat(self) -> int | None:
        """Returns the beat on which the song ends, or None if the level has no par."""
        if self.ended_beat is not None or not self.level.par_beats:
            return self.ended_beat
        return self.song.next_downbeat(self.level.par_beats)

    @property
    def section_effects(self) -> SectionDefinition:
        """Returns what the section of the present beat does to the level."""
        return self.level.effects_of(self.song.section(self.beat))

    def due_overlay(self, definition: EnemyDefinition, phase: int = 1) -> str:
        """Returns the overlay that should apply to an enemy, or "". No other rule decides that."""
        return definition.overlay_in(phase, self.section.value) if definition.overlays else ""

    def dozes(self, enemy: Enemy) -> bool:
        """Tells whether the section has an enemy dozing on its feet."""
        return (
            enemy.awareness is Awareness.IDLE
            and self.level.effects_of(self.section).guards_doze
            and not (enemy.asleep or enemy.returning or enemy.busy or enemy.following)
            and self.definition(enemy).dozes
        )

    def count_boons(self) -> None:
        """Adds up the hero's boons. Call it whenever its items, skills or statuses change."""
        hero, statuses = self.hero, (status.name for status in self.hero.statuses)
        self.boons: Boons = sum_boons(self.rules.boons_of(hero.items, hero.skills, statuses))

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def definition(self, enemy: Enemy) -> EnemyDefinition:
        return self.rules.enemies[enemy.definition]

    def participant(self, id_: int | None) -> Fighter | None:
        """Returns the fighter with an id, even if it has died on this beat."""
        return None if id_ is None else self.fighter(id_) or self.departed.get(id_)

    def is_alive(self, fighter: Fighter) -> bool:
        return fighter.id in self.enemies if isinstance(fighter, Enemy) else fighter.health > 0

    def statuses_of(self, fighter: Fighter) -> list[StatusDefinition]:
        return [self.rules.statuses[status.name] for status in fighter.statuses]

    def step_rhythm(self, enemy: Enemy) -> Rhythm:
        """Returns the rhythm to which an enemy walks now. No other rule decides that."""
        definition = self.rules.enemies[enemy.definition]
        rhythm = definition.step_timings.get(enemy.action, definition.timing)
        if self.level.sections and not enemy.asleep:
            rhythm = rhythm.quickened(self.level.effects_of(self.section).skipped_rests_percent)
        if enemy.statuses:  # The strongest of each sort counts, so no pattern grows without bound.
            statuses = self.statuses_of(enemy)
            rhythm = rhythm.quickened(max(each.skipped_rests_percent for each in statuses))
            rhythm = rhythm.slowed(max(each.skipped_steps_percent for each in statuses))
        return rhythm

    def steps_on(self, enemy: Enemy, beat: int) -> bool:
        """Tells whether a beat is one on which an enemy may take a step."""
        return self.step_rhythm(enemy).acts_on(beat)

    def target(self, enemy: Enemy) -> Fighter:
        """Returns whom an enemy watches for, hunts and aims at, as `choose_targets` decided."""
        return self.enemies.get(enemy.target, self.hero)

    def target_tile(self, enemy: Enemy) -> Tile:
        """Returns the tile of an enemy's target or, of a large target, the nearest one."""
        other = self.enemies.get(enemy.target)
        return self.hero.tile if other is None else edge_toward(other.tile, other.size, enemy.tile)

    def known_tile(self, enemy: Enemy) -> Tile:
        """Returns where an enemy takes its target to be. It walks by this, and aims by sight."""
        return enemy.lost_at or self.target_tile(enemy)

    def fighter(self, id_: int) -> Fighter | None:
        return self.hero if id_ == HERO else self.enemies.get(id_)

    def fighter_on(self, tile: Tile) -> Fighter | None:
        return self.hero if tile == self.hero.tile else self.holders.get(tile)

    def note_team(self, team: str) -> None:
        if team not in self.teams:
            self.teams.append(team)

    def is_attacking(self, fighter: Fighter) -> bool:
        """Tells whether a fighter is winding up a blow or, if it is the hero, has just struck."""
        if isinstance(fighter, Enemy):
            return any(threat.owner == fighter.id for threat in self.threats)
        return self.beat in (fighter.struck_beat, fighter.charged_beat)

    def full_health_of(self, fighter: Fighter) -> int:
        return fighter.full_health if isinstance(fighter, Enemy) else self.full_health

    def next_beat(self) -> None:
        self.beat += 1
        self.rng = Rng(self.seed, self.beat)
        self.events, self.events_told, self.events_heard = [], 0, 0
        self.fired, self.departed, self.freed = set(), {}, False
        self.sprung = []
        self._last_beat_cache, self._beat_cache = self._beat_cache, {}

    @contextmanager
    def on_next_beat(self) -> Iterator[None]:
        """Moves the clock a beat on for a while, so that a rule can be asked what it will say."""
        kept = self.beat, self.rng, self._beat_cache
        self.beat, self._beat_cache = self.beat + 1, {}
        self.rng = Rng(self.seed, self.beat)
        yield
        self.beat, self.rng, self._beat_cache = kept

    def add(self, enemy: Enemy) -> None:
        """Adds an enemy.

        Its id must be the highest yet, which keeps `enemies` and `awake` in order.
        """
        self.enemies[enemy.id] = enemy
        self._index(enemy)

    def remove(self, enemy: Enemy) -> None:
        if enemy.asleep:
            self.sleepers.remove(enemy)
        else:
            del self.awake[enemy.id]
        self.departed[enemy.id] = self.enemies.pop(enemy.id)
        self.afflicted.pop(enemy.id, None)
        for tile in footprint(enemy.next, enemy.size):
            del self.holders[tile]
        self._withdraw_all(enemy)
        self.return_token(enemy)

    def members(self, group: int) -> list[Enemy]:
        """Returns the enemies of a group, awake or asleep."""
        awake = [enemy for enemy in self.awake.values() if enemy.links.group == group]
        return [*awake, *self.sleepers.in_group(group)]

    def withdraw_threats(self, enemy: Enemy) -> None:
        """Cancels an enemy's threats, and those of its shots that have not yet left it.

        Later contact belongs to no action, and is left for `mark_contact` to review.
        """
        self.threats = [
            threat
            for threat in self.threats
            if threat.owner != enemy.id
            or (threat.blow.style is Style.TOUCH and threat.due_beat > self.beat)
        ]
        self.shots = [shot for shot in self.shots if shot.owner != enemy.id]

    def interrupt(self, enemy: Enemy) -> None:
        """Takes back all that an enemy has marked or signed, and has its action stopped."""
        self._withdraw_all(enemy)
        enemy.poised = ""
        self.stunned.append(enemy)

    def return_token(self, enemy: Enemy) -> None:
        if enemy.id in self.tokens:
            self.tokens.remove(enemy.id)

    def wake(self, enemies: Iterable[Enemy]) -> None:
        sleeping = {enemy.id: enemy for enemy in enemies if enemy.asleep}
        for enemy in sleeping.values():
            enemy.asleep = False
            self.sleepers.remove(enemy)
        if sleeping:
            self.awake = dict(sorted((self.awake | sleeping).items()))

    def put_to_sleep(self, enemy: Enemy) -> None:
        enemy.asleep, enemy.poised, enemy.target = True, "", HERO
        del self.awake[enemy.id]
        self.sleepers.add(enemy)

    def refresh(self, enemy: Enemy) -> None:
        """Makes the next frame rebuild a sleeping enemy's body, which frames otherwise reuse."""
        if enemy.asleep:
            self.sleepers.changed[enemy.id] = enemy

    def swap_thing(self, old: Thing | None, new: Thing | None) -> None:
        """Adds, changes or takes away one thing. The new one comes last in `things`."""
        if old and old in self.things_at.get(old.tile, ()):
            self.thing_index.remove(old)
        if new:
            self.thing_index.add(new)
        self._note_change(old, new)

    def open_thing(self, id_: int) -> None:
        """Opens a chest, or every tile of a door."""
        for thing in self.thing_index.with_id(id_):
            opened = replace(thing, opened=True)
            self.thing_index.change(thing, opened)
            self._note_change(thing, opened)

    def thing_on(self, tile: Tile, *roles: Role) -> Thing | None:
        return next((thing for thing in self.things_at.get(tile, ()) if thing.role in roles), None)

    def region(self, key: Hashable, make: Callable[[], Region]) -> Region:
        """Returns a cached region, which is remade only after a change in or by its bounds."""
        found = self.regions.get(key)
        if found is None:
            found = self.regions[key] = make()
        return found

    def forget_regions(self, tiles: Sequence[Tile]) -> None:
        """Drops the cached regions that a change to some tiles could alter, and keeps the rest."""
        xs, ys = zip(*tiles, strict=True)
        left, top = min(xs) - _REGION_MARGIN_TILES, min(ys) - _REGION_MARGIN_TILES
        right, bottom = max(xs) + _REGION_MARGIN_TILES, max(ys) + _REGION_MARGIN_TILES
        self.regions = {
            key: each
            for key, each in self.regions.items()
            if each.right < left or each.left > right or each.bottom < top or each.top > bottom
            if not (isinstance(key, tuple) and isinstance(key[1], Region))  # It may be out of date.
        }

    def cached_for_beat(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns a value that is made once a beat, and shared by all who ask for it."""
        if key not in self._beat_cache:
            self._beat_cache[key] = make()
        found: T = self._beat_cache[key]
        return found

    def cached_while_used(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns a value that depends only on its key, cached until it goes a beat unused."""
        if key in self._last_beat_cache:
            self._beat_cache[key] = self._last_beat_cache.pop(key)
        return self.cached_for_beat(key, make)

    def floor(self, size: int = 1, flies: bool = False) -> Region:
        """Returns the places where a body could stand if it were alone."""
        return self.unblocked(self.terrain.flyable if flies else self.terrain.walkable, size)

    def unblocked(self, tiles: Region, size: int = 1) -> Region:
        """Returns the places in one of the terrain's regions that no door, prop or such blocks."""
        key = ("unblocked", tiles, size)
        found = self.regions.get(key)  # This is too hot a path to go through `region`.
        if found is None:
            found = self.regions[key] = (tiles - self.thing_index.obstacles).fitting(size)
        return found

    def _withdraw_all(self, enemy: Enemy) -> None:
        """Cancels an enemy's threats, its later contact too, and its unfired shots."""
        self.threats = [threat for threat in self.threats if threat.owner != enemy.id]
        self.shots = [shot for shot in self.shots if shot.owner != enemy.id]

    def _index(self, enemy: Enemy) -> None:
        if enemy.statuses:
            self.afflicted[enemy.id] = enemy
        self.note_team(enemy.team or self.definition(enemy).team)
        for tile in footprint(enemy.next, enemy.size):
            self.holders[tile] = enemy
        if enemy.asleep:
            self.sleepers.add(enemy)
        else:
            self.awake[enemy.id] = enemy

    def _note_change(self, old: Thing | None, new: Thing | None) -> None:
        self.things = self.thing_index.all()
        before, after = ((t.role, t.tile) if t and t.blocks else None for t in (old, new))
        if before != after:
            self.forget_regions([each[1] for each in (before, after) if each])
            if any(thing and thing.role is Role.DOOR for thing in (old, new)):
                self.views.clear()


LISTENERS: Registry[Callable[[World, Event], None]] = Registry("listener")
"""Plug-ins supply the listeners, which are told of each event within its beat."""


def notify_listeners(world: World) -> None:
    """Passes new events to the listeners, except those that listeners cause, which could loop."""
    if listeners := LISTENERS.of(world).values():
        for event in world.events[world.events_told :]:
            for listener in listeners:
                listener(world, event)
        world.events_told = len(world.events)
