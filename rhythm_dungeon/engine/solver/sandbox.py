"""A sandbox plays a level's own rules with no enemies in it, and a hero who cannot be hurt."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import fields, replace
from itertools import islice
from math import lcm
from typing import Any

from rhythm_dungeon.engine import wiring
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.song_form import SongForm
from rhythm_dungeon.engine.basics.tiles import Tile, steps_to
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.definitions.rules import NORMAL, Rules, definition_name
from rhythm_dungeon.engine.definitions.wiring import LAYER, When, Wiring, WiringNode
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.movement.riders import block_on
from rhythm_dungeon.engine.world.bodies import HERO, NEVER, Hero
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.signals import send, update_source
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.terrain_changes import change_terrain
from rhythm_dungeon.engine.world.walls import begin_walls
from rhythm_dungeon.engine.world.world import World

_NOWHERE = (NEVER, NEVER)
_MAX_PERIOD_BEATS = 48
_MAX_FORECAST_STEPS = 64
_DOORWAY_STEPS = 3
_NEAR_STEPS = 12
_SONG_BEATS = 600
_SONG_CHANGES = 6
"""A forecast looks this many beats ahead for this many changes of section."""
_IN_THE_WAY = ("gate", "door", "chest", "conveyor", "block", LAYER)
_STATE_FIELDS = tuple(each.name for each in fields(State))
_HERO_FIELDS = tuple(each.name for each in fields(Hero))


class Sandbox:
    """Makes, copies and plays the worlds of one search. It leaves out what bars no way."""

    def __init__(self, level: Level, rules: Rules) -> None:
        self.keys = {thing.key for thing in level.things if thing.key}
        self.drops = dict(_key_drops(level, rules, self.keys))
        """This maps each enemy or spawner whose fight yields keys to those keys."""
        self.level = replace(
            level,
            wiring=self._wiring_that_matters(level),
            traps=(),
            lights=(),
            detection_areas={},
            dark=False,
        )
        self._rules = replace(
            rules,
            hero=rules.hero.model_copy(update={"directions_only": False}),
            vocabulary={**rules.vocabulary, "listener": {}},
            difficulties={
                name: rules.difficulties[name]
                for name in (NORMAL, *rules.with_overlays.own_difficulties)
            },
        )
        rhythms = {belt.rhythm for belt in level.conveyors.values()}
        rhythms |= {area.rhythm for area in level.changing_terrain.areas.values() if area.rhythm}
        self.period_beats = min(lcm(*(each.period_beats for each in rhythms)), _MAX_PERIOD_BEATS)
        """All the belts and floors repeat after this many beats."""
        nodes = self.level.wiring.nodes
        self._recallers = {
            lever.id
            for lever in self.level.wiring.of("lever")
            if not lever.once and all(nodes[id_].class_name == "block" for id_ in lever.targets)
        }
        """These levers only recall blocks, so it is all one which way they stand."""
        self._whens = {node.when for node in self.level.wiring.nodes.values() if node.targets}

    def first_world(self, song: SongForm | None = None) -> World:
        """Returns the world as the level begins."""
        world = self._new_world(self.level.start, self.level.things, song or SongForm())
        world.hero.items = [item for item in self._rules.hero.items if item in self.keys]
        begin_walls(world)
        wiring.settle(world, sees_all=False)
        return world

    def world_of(self, frame: Frame, beaten: Collection[int] = ()) -> World:
        """Returns the world that a frame shows, in which the fights with these ids are over."""
        world = self._new_world(frame.player.tile, frame.things, frame.song, frame)
        world.notes = {str(id_): True for id_ in beaten if id_ in self.drops}
        areas = self.level.changing_terrain.area_at
        for tile, _, return_beat in frame.terrain_changes:
            if return_beat and tile in areas:  # The walker keeps time with such floor itself.
                gap = world.terrain.kinds[areas[tile].kind].gives_way_to
                change_terrain(world, [tile], remove=[gap or ""])
        return world

    def copy(self, world: World) -> World:
        state = State(**{name: _own(getattr(world, name)) for name in _STATE_FIELDS})
        state.hero = Hero(**{name: _own(getattr(world.hero, name)) for name in _HERO_FIELDS})
        return World(self.level, self._rules, state)

    def resumed(self, stage: World, beat: int, tile: Tile) -> World:
        """Returns a copy of a forecast's world on a later beat, with the hero on a tile."""
        world = self.copy(stage)
        world.beat, world.hero.tile, world.hero.stepped_beat = beat, tile, NEVER
        for node in self.level.wiring.of("trigger"):
            if node.when is When.ENTER:
                update_source(world, node.id, held=tile in node.area)
        return world

    def play(self, world: World, command: Command) -> None:
        advance(world, command, plans=False)

    def win_fight(self, world: World, id_: int) -> None:
        """Does all that follows from the end of a fight, which takes no time here."""
        world.notes[str(id_)] = True
        world.hero.items += self.drops.get(id_, ())
        for barrier in world.thing_index.of(Role.BARRIER):
            if barrier.spawner == id_:
                world.open_thing(barrier.id)
        send(world, id_)
        wiring.settle(world, sees_all=False)
        if (node := self.level.wiring.nodes.get(id_)) and node.when is When.FIGHT:
            send(world, id_, False)
            wiring.settle(world, sees_all=False)

    def forecast(self, world: World) -> list[World]:
        """Returns a world and each later one that differs, if the hero touched nothing more."""
        stages, calm_beats = [world], 0
        turns = list(self._song_turns(world))
        near = self._blocks_near(world)
        stirs = self._is_astir(world, near) or self._is_leant_on(world)
        if not (turns or _next_due(world) or stirs):
            return stages
        later = self.copy(world)
        later.hero.tile = _NOWHERE
        later.slides.pop(HERO, None)
        shown = self._picture(later)
        for step in range(_MAX_FORECAST_STEPS):
            if step and not (self._is_astir(later, near) and calm_beats < self.period_beats):
                dues = [beat for beat in (*turns, _next_due(later)) if beat > later.beat]
                if not dues:
                    break
                later.beat = min(dues) - 1
            self.play(later, Command.WAIT)
            calm_beats += 1
            if (now := self._picture(later)) != shown:
                stages.append(self.copy(later))
                shown, calm_beats = now, 0
        return stages

    def state_of(self, world: World) -> Hashable:
        """Returns what the pieces have come to, apart from the time and where the hero is."""
        nodes, blocks = self.level.wiring.nodes, world.thing_index.of(Role.BLOCK)
        # A plain door matters only to a block, since the hero can always open it.
        opened = (door for door in world.thing_index.of(Role.DOOR) if door.opened)
        doors = (door.id for door in opened if is_near_block(world, door.tile))
        placed = frozenset((each.id in nodes and each.id, each.tile) for each in blocks)
        return self.milestone_of(world), placed, frozenset(doors)

    def milestone_of(self, world: World) -> Hashable:
        """Returns the same as `state_of`, but for where the blocks stand."""
        nodes, signals = self.level.wiring.nodes, world.signals
        sources = (
            (id_, source.on)
            for id_, source in signals.sources.items()
            if id_ in nodes and nodes[id_].targets and id_ not in self._recallers
            if source.on or (nodes[id_].once and source.sent_beat is not None)
        )
        locks = (t for role in (Role.DOOR, Role.CHEST) for t in world.thing_index.of(role))
        return (
            frozenset(sources),
            frozenset(t.id for t in locks if t.opened and (t.key or t.item in self.keys)),
            frozenset(t.id for t in world.thing_index.of(Role.BARRIER) if t.blocks),
            tuple(sorted(item for item in world.hero.items if item in self.keys)),
            world.terrain_changes,
            frozenset(world.notes),
        )

    def timers_of(self, world: World) -> Hashable:
        """Returns how long each signal that is under way has left."""
        signals, now = world.signals, world.beat
        return (
            tuple((pulse.due_beat - now, pulse.id, pulse.on) for pulse in signals.pulses),
            frozenset((i, s.off_beat - now) for i, s in signals.sources.items() if s.off_beat),
            frozenset(world.slides.items()),
            world.speaking,
            world.returning_blocks,
        )

    def _new_world(
        self, tile: Tile, things: Iterable[Thing], song: SongForm, frame: Frame | None = None
    ) -> World:
        hero = Hero(tile, self._rules.hero.health, 0, self._rules.hero.weapon)
        kept = tuple(thing for thing in things if self._matters(thing))
        state = State(0, True, NORMAL, hero, kept, self.level.first_free_id, song=song)
        if frame:
            hero.items = [item for item in frame.player.items if item in self.keys]
            hero.stepped_beat = frame.beat if frame.player.wading else NEVER
            hero.strike_ready = (frame.beat + 1 + frame.player.cooldown_beats) * ONE
            hero.charged_beat = frame.beat if frame.player.charged else NEVER
            hero.dodge_beats = [] if frame.player.dodge_tiles else [frame.beat]
            state.beat, state.signals, state.speaking = frame.beat, frame.signals, frame.speaking
            state.terrain_changes = frame.terrain_changes
            state.switched_layers = frame.switched_layers
            state.returning_blocks = frame.returning_blocks
            tiles = {thing.id: thing.tile for thing in kept if thing.role is Role.BLOCK}
            tiles[HERO] = tile
            state.teleported = {id_: tiles[id_] for id_ in frame.teleported if id_ in tiles}
            state.slides = {id_: way for id_, way in frame.slides if id_ in tiles}
        return World(self.level, self._rules, state)

    def _matters(self, thing: Thing) -> bool:
        if thing.role is Role.ITEM:
            return thing.item in self.keys
        return thing.blocks or thing.role in (Role.PLATE, Role.GATE, Role.BLOCK, Role.DOOR)

    def _wiring_that_matters(self, level: Level) -> Wiring:
        """Returns the wiring without the links that could never open or bar a way."""
        nodes = level.wiring.nodes
        useful = [
            id_
            for id_, node in nodes.items()
            if node.class_name in _IN_THE_WAY
            or id_ in self.drops
            or id_ in level.changing_terrain.areas
        ]
        kept = set(useful)
        for id_ in useful:
            fresh = set(nodes[id_].sources) - kept
            kept |= fresh
            useful += fresh

        def pruned(node: WiringNode) -> WiringNode:
            return replace(node, targets=tuple(id_ for id_ in node.targets if id_ in kept))

        inert = ("gate", "conveyor", "lever", "plate", "speaker")  # Their rules look them up.
        return replace(
            level.wiring,
            nodes={i: pruned(n) for i, n in nodes.items() if i in kept or n.class_name in inert},
            begins_on={i: beats for i, beats in level.wiring.begins_on.items() if i in kept},
        )

    def _song_turns(self, world: World) -> Iterator[int]:
        """Yields the coming beats on which the song sets off a trigger."""
        if self._whens & {When.VERSE, When.CHORUS, When.BREAK}:
            changes = world.song.changes(world.beat, world.beat + _SONG_BEATS)
            yield from (beat for beat, _ in islice(changes, _SONG_CHANGES))
        if When.SONG_END in self._whens and world.end_beat and world.end_beat > world.beat:
            yield world.end_beat

    def _blocks_near(self, world: World) -> set[int]:
        """Returns the ids of the blocks whose rides are followed. Far ones may circle."""
        blocks, here = world.thing_index.of(Role.BLOCK), world.hero.tile
        return {block.id for block in blocks if steps_to(block.tile, 1, here) <= _NEAR_STEPS}

    def _is_astir(self, world: World, near: Collection[int]) -> bool:
        """Tells whether something may move, or send a signal, with no help and no timer."""
        belts, pads = self.level.conveyors, self.level.teleporters
        tiles = (block.tile for block in world.thing_index.of(Role.BLOCK) if block.id in near)
        riding = any(tile in belts or tile in pads for tile in tiles)
        return riding or bool(world.speaking or world.slides.keys() - {HERO})

    def _is_leant_on(self, world: World) -> bool:
        """Tells whether something could change as the hero steps away."""
        tile = world.hero.tile
        waiting = world.returning_blocks or self.level.changing_terrain.layers
        recalled = any(
            block_on(world, plate.tile) and not plate.opened
            for plate in world.thing_index.of(Role.PLATE)
        )
        return bool(waiting or recalled or world.thing_on(tile, Role.PLATE, Role.GATE))

    def _picture(self, world: World) -> Hashable:
        gates = frozenset(gate.id for gate in world.thing_index.of(Role.GATE) if gate.opened)
        return self.state_of(world), gates, frozenset(world.signals.signalled)


def is_near_block(world: World, tile: Tile) -> bool:
    blocks = world.thing_index.of(Role.BLOCK)
    return any(block.blocks and steps_to(block.tile, 1, tile) <= _DOORWAY_STEPS for block in blocks)


def _own(value: Any) -> Any:
    return copy(value) if isinstance(value, list | dict) else value


def _next_due(world: World) -> int:
    """Returns the next beat on which a signal arrives or runs out, or 0 if none will."""
    signals, soonest = world.signals, world.beat + 1
    dues = [pulse.due_beat for pulse in signals.pulses]
    dues += [
        source.off_beat
        for id_, source in signals.sources.items()
        if source.off_beat and id_ in world.level.wiring.nodes
    ]
    return max(soonest, min(dues)) if dues else 0


def _key_drops(
    level: Level, rules: Rules, keys: Collection[str]
) -> Iterator[tuple[int, list[str]]]:
    fights = {each.id: [(each.kind, each.variant)] for each in (*level.placements, *level.hidden)}
    fights |= {id_: [e for wave in s.waves for e in wave] for id_, s in level.spawners.items()}
    for id_, names in fights.items() if keys else ():
        kinds = (rules.enemies[definition_name(*name)] for name in names)
        if dropped := [kind.drops for kind in kinds if kind.drops in keys and kind.drop_chance]:
            yield id_, dropped
