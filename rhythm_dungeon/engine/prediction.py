"""A prediction plays the real rules on a world that is rebuilt from a frame, and from nothing else.

It tells what a press would do, as far as a player could know. What a frame does not show takes a
plain default: every marked blow deals one hit, and enemies decide nothing new. When a frame gains
a field that changes what a press does, `Predictor.world` must read it back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rhythm_dungeon.engine.actions.attack_kinds.kind import ATTACK_KINDS, aim_at_target
from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.basics.tiles import Tile, edge_toward, footprint, steps_to
from rhythm_dungeon.engine.beat import advance
from rhythm_dungeon.engine.combat.resolution import mark_contact
from rhythm_dungeon.engine.definitions.action import AttackDefinition
from rhythm_dungeon.engine.definitions.level import Level, Links, Role
from rhythm_dungeon.engine.definitions.rules import Rules, definition_name
from rhythm_dungeon.engine.definitions.team import ENEMY_TEAM
from rhythm_dungeon.engine.frame_builder import FrameBuilder
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.hero.four_directions import SPIN_TURNS
from rhythm_dungeon.engine.world.bodies import FOREVER, HERO, NEVER, Enemy, Hero
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Stance
from rhythm_dungeon.engine.world.marks import marks
from rhythm_dungeon.engine.world.state import State
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style, Threat
from rhythm_dungeon.engine.world.world import World

_NEAR_TILES = 12
"""A prediction leaves out the enemies that are further than this from the hero."""
_THING_TILES = 4
"""It leaves out the things beyond this, unless they are in the hero's row or column."""
_REMOTE = (Role.GATE, Role.LEVER, Role.BLOCK)
"""It keeps these at any distance, as a signal or its end moves them."""
_FIRST_ID = 1 << 40
"""What a prediction creates has an id from here up, which nothing real has."""
_STUN_BEATS = 2


class Predictor:
    """Predicts the frames that commands would lead to on one level."""

    def __init__(self, level: Level, rules: Rules) -> None:
        self.rules = rules
        self._level = replace(level, traps=(), lights=(), detection_areas={}, dark=False)
        # A plug-in's listener must not be told of events that never happened.
        self._rules = replace(rules, vocabulary={**rules.vocabulary, "listener": {}})
        self._played_rules = self._rules

    def after(self, frame: Frame, command: Command | None) -> Frame:
        """Returns the frame that would follow a command. It holds only the nearby enemies."""
        return self.play(frame, [command])[0]

    def play(self, frame: Frame, commands: Sequence[Command | None]) -> list[Frame]:
        """Returns the frame after each command in turn, until the level would end."""
        world = self.world(frame)
        near, builder, frames = world.things, FrameBuilder(world), []
        for command in commands:
            advance(world, command, plans=False)
            things = frame.things
            if world.things is not near:
                things = (*(thing for thing in things if thing not in near), *world.things)
            frames.append(replace(builder.frame(), things=things, sight=frame.sight))
            if world.outcome:
                break
        return frames

    def attack_marks(self, frame: Frame, id_: int, attack: AttackDefinition) -> list[Mark]:
        """Returns the marks that an enemy would make by beginning an attack now, to land next."""
        world = self.world(frame)
        enemy = world.enemies.get(id_)
        if enemy and (aim := aim_at_target(world, enemy, attack)):
            world.threats = []
            ATTACK_KINDS.of(world)[attack.type].announce(world, enemy, attack, aim, world.beat + 1)
            return marks(world)
        return []

    def contact_marks(self, frame: Frame) -> list[Mark]:
        """Returns the marks of the enemies that hurt by being near, if all of them were ready."""
        world = self.world(frame)
        world.threats = []
        mark_contact(world)
        return marks(world)

    def world(self, frame: Frame) -> World:
        """Returns a world that holds what the frame shows near the hero."""
        here = frame.player.tile
        things = tuple(t for t in frame.things if _can_matter(t.tile, here) or t.role in _REMOTE)
        first_id = _FIRST_ID * (frame.beat + 1)
        state = State(0, frame.god, frame.difficulty, _hero(frame), things, first_id, frame.beat)
        state.song = frame.song
        state.terrain_changes, state.switched_layers = frame.terrain_changes, frame.switched_layers
        state.slides = dict(frame.slides)
        state.signals, state.returning_blocks = frame.signals, frame.returning_blocks
        state.teleported = _teleported(frame) if frame.teleported else {}
        held = {here}
        for body in frame.enemies:
            tiles = footprint(body.next, body.size)
            if steps_to(body.next, body.size, here) <= _NEAR_TILES and held.isdisjoint(tiles):
                held.update(tiles)
                state.enemies[body.id] = self._enemy(body, frame.beat)
        state.threats = list(self._threats(frame, state.enemies))
        for threat in state.threats:
            if threat.owner in state.enemies and threat.blow.style is not Style.TOUCH:
                state.enemies[threat.owner].busy = True
        needed = {frame.difficulty, *self._rules.with_overlays.own_difficulties}
        if self._played_rules.difficulties.keys() != needed:  # Each one costs time.
            only = {name: self._rules.difficulties[name] for name in needed}
            self._played_rules = replace(self._rules, difficulties=only)
        return World(self._level, self._played_rules, state)

    def _enemy(self, body: Body, beat: int) -> Enemy:
        kind, stance = body.traits.kind, body.stance
        overlay = (
            body.traits.overlay if body.traits.overlay in self._rules.enemies[kind].overlays else ""
        )
        definition = self._rules.enemies[kind].under(overlay)
        action = definition.actions.get(body.action or "")
        guard_points = getattr(action and (action.own_attack or action), "guard_points", 1)
        holds = (each for each in body.statuses if self._rules.statuses[each.name].holds)
        staggered_until = beat + _STUN_BEATS if stance is Stance.STAGGERED else NEVER
        return Enemy(
            id=body.id,
            kind=kind,
            variant="",
            definition=definition_name(kind, "", overlay),
            size=body.size,
            health=body.health,
            full_health=body.full_health,
            links=Links(),
            spawn=body.tile,
            source=body.id,
            tile=body.tile,
            next=body.next,
            facing=body.facing,
            gait=body.gait,
            awareness=body.awareness,
            dozing=stance is Stance.DOZING,
            stunned_until=max(
                (each.until_beat or FOREVER for each in holds), default=staggered_until
            ),
            statuses=body.statuses,
            guard_points=guard_points if stance is Stance.GUARDING else None,
            invulnerable=stance is Stance.INVULNERABLE,
            hidden=stance is Stance.HIDDEN,
            phase=body.phase,
            evade_beat=beat if stance is Stance.EVASIVE else FOREVER,
            weapon="" if body.disarmed else definition.weapon,
            carrying=body.carrying,
            team=body.traits.team,
            target=body.target,
        )

    def _threats(self, frame: Frame, enemies: dict[int, Enemy]) -> Iterator[Threat]:
        """Yields a threat for each marked blow. A shot becomes a blow on its marked tiles."""
        blows: dict[tuple[int, int, Style, bool, int], list[Tile]] = {}
        for m in frame.marks:
            key = m.by, m.in_beats, m.style, m.unblockable, m.guard_damage
            blows.setdefault(key, []).append(m.tile)
        friends = {body.id for body in frame.awake if body.is_friend}
        missiles = {missile.id: missile.tile for missile in frame.missiles}
        for (by, in_beats, style, unblockable, guard_damage), tiles in blows.items():
            source, team = missiles.get(by, tiles[0]), ENEMY_TEAM
            if owner := enemies.get(by):
                source = edge_toward(owner.tile, owner.size, frame.player.tile)
                team = owner.team if owner.id not in friends else NEUTRAL
            if style in (Style.TRAP, Style.BLAST, Style.EFFECT, Style.FALL):
                team = NEUTRAL
            elif style is Style.TOUCH and not owner:
                style = Style.AREA
            blow = Blow(by, "", team, style, source, 1, 0, guard_damage, unblockable=unblockable)
            yield Threat(by, tuple(tiles), frame.beat + in_beats, blow)


def _can_matter(tile: Tile, hero: Tile) -> bool:
    across, down = abs(tile[0] - hero[0]), abs(tile[1] - hero[1])
    return across + down <= (_THING_TILES if across and down else _NEAR_TILES)


def _teleported(frame: Frame) -> dict[int, Tile]:
    tiles = {each.id: each.tile for each in frame.things} | {HERO: frame.player.tile}
    tiles |= {body.id: body.tile for body in frame.enemies}
    return {id_: tiles[id_] for id_ in frame.teleported if id_ in tiles}


def _hero(frame: Frame) -> Hero:
    player, beat = frame.player, frame.beat
    return Hero(
        tile=player.tile,
        health=player.health,
        guard_points=player.guard_points,
        charges=player.charges,
        statuses=player.statuses,
        tallies=dict(player.tallies),
        ready_beats=dict(player.ready_beats),
        weapon=player.weapon,
        carrying=player.carrying,
        facing=player.facing,
        pressed_beat=beat if player.streak or player.must_keep_beat else NEVER,
        spin_turns=SPIN_TURNS - len(player.spin) if player.spin else 0,
        strike_ready=(beat + 1 + player.cooldown_beats) * ONE,
        charged_beat=beat if player.charged else NEVER,
        guard_beat=beat if player.guarding else NEVER,
        dodge_beats=[] if player.dodge_tiles else [beat],
        stepped_beat=beat if player.wading else NEVER,
        streak=player.streak,
        score=player.score,
        items=list(player.items),
        rescued=list(player.rescued),
        gold=player.gold,
        dents=player.full_armour - player.armour,
        level=player.level,
        experience=player.experience,
        skills=list(player.skills),
        offer=list(player.offer),
    )
