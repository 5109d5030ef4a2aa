"""Takes a frame of the world after each beat."""

from rhythm_dungeon.engine.basics.fixed_point import ONE
from rhythm_dungeon.engine.combat import groove, strike
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Player, Traits
from rhythm_dungeon.engine.world.world import World


class Framer:
    """Frames share the bodies of sleepers, so that a level may hold any number of them."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._traits: dict[str, Traits] = {}
        self._sleepers: dict[int, Body] = {}
        self._asleep: tuple[Body, ...] = ()

    def frame(self) -> Frame:
        world = self._world
        marks = (
            Mark(tile, threat.owner, threat.due_beat - world.beat)
            for threat in world.threats
            for tile in threat.tiles
        )
        return Frame(
            beat=world.beat,
            outcome=world.outcome,
            player=self._player(),
            awake=tuple(map(self._body, world.awake.values())),
            asleep=self._sleeping_bodies(),
            marks=tuple(marks),
            things=world.things,
            events=tuple(world.events),
        )

    def _player(self) -> Player:
        world, hero = self._world, self._world.hero
        return Player(
            tile=hero.tile,
            facing=hero.facing,
            health=hero.health,
            full_health=world.rules.hero.health,
            attack_beats=strike.attack_time(world) / ONE,
            cooldown_beats=max(0, strike.ready_beat(world) - world.beat - 1),
            struggles_left=hero.struggles_left,
            streak=hero.streak,
            multiplier=groove.multiplier(world),
            score=hero.score,
            items=tuple(hero.items),
        )

    def _sleeping_bodies(self) -> tuple[Body, ...]:
        changed = self._world.sleepers.changed
        if changed:
            for id_, enemy in changed.items():
                if enemy is None:
                    self._sleepers.pop(id_, None)
                else:
                    self._sleepers[id_] = self._body(enemy)
            changed.clear()
            self._asleep = tuple(self._sleepers.values())
        return self._asleep

    def _body(self, enemy: Enemy) -> Body:
        return Body(
            enemy.id,
            self._traits.get(enemy.definition) or self._new_traits(enemy),
            enemy.tile,
            enemy.next,
            enemy.size,
            enemy.facing,
            enemy.health,
            enemy.awareness,
            enemy.action,
        )

    def _new_traits(self, enemy: Enemy) -> Traits:
        definition = self._world.definition(enemy)
        traits = self._traits[enemy.definition] = Traits(
            kind=enemy.kind,
            sprite=definition.sprite,
            full_health=definition.health,
            hop_beats=float(definition.hop_beats),
            detection=definition.detection,
            detection_radius=float(definition.detection_radius),
        )
        return traits
