from collections.abc import Iterable

from rhythm_dungeon.engine.actions.choosing import stop
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.definitions.difficulty import scaled
from rhythm_dungeon.engine.definitions.level import Links, Placement
from rhythm_dungeon.engine.movement.spawning import links_at
from rhythm_dungeon.engine.senses.alerts import raise_alert, would_fight
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.ground import open_ground
from rhythm_dungeon.engine.world.state import Arrival, Note
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Style, Threat
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks
from rhythm_dungeon.plugins.fighters import Enemy, Fighter
from rhythm_dungeon.plugins.scene import Scene, note_key

_LONGEST_WAIT_BEATS = 1000
_LARGEST_NOTE = 2**63 - 1


class Director(Scene):
    """A scene that can also be changed, though only in ways that are fair to the player."""

    __slots__ = ("_name",)

    def __init__(self, world: World, name: str) -> None:
        super().__init__(world)
        self._name = name

    def remember(self, key: str, value: Note, who: Fighter | None = None) -> None:
        """Keeps a bool, an int, a str or a tuple of ints in the world, for `recall`."""
        self._world.notes[note_key(key, who)] = _plain(value)

    def mark(
        self, tiles: Iterable[Tile], damage: int = 1, in_beats: int = 1, by: Fighter | None = None
    ) -> None:
        """Marks a blast that nothing stops. It spares the side of whoever it is `by`."""
        world, damage = self._world, checks.whole(damage, 1)
        due_beat = world.beat + checks.whole(in_beats, 1, _LONGEST_WAIT_BEATS)
        if marked := open_ground(world, checks.tiles(tiles)):
            if isinstance(by, Enemy):
                damage = scaled(damage, world.profile.damage_percent)
            team, id_ = by.team if by else NEUTRAL, world.new_id()
            blow = Blow(id_, self._name, team, Style.BLAST, marked[0], damage, unblockable=True)
            world.threats.append(Threat(id_, marked, due_beat, blow))

    def heal(self, who: Fighter, hits: int) -> None:
        world, hits = self._world, checks.whole(hits)
        body = world.hero if who.id == HERO else world.enemies.get(who.id)
        if body and body.health:
            heal(world, body, hits)
            if who.id != HERO:
                world.refresh(world.enemies[who.id])

    def alert(self, enemy: Enemy) -> None:
        """Unless it is no foe of the player's, or would give up at once."""
        world = self._world
        body = world.enemies.get(enemy.id)
        if body and body.awareness is not Awareness.ALERT and would_fight(world, body):
            world.wake([body])
            raise_alert(world, body)
            if body.memory is None:  # It may have chosen to idle already on this beat.
                stop(world, body)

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
        amount = None if amount is None else checks.whole(amount, -_LARGEST_NOTE, _LARGEST_NOTE)
        self._world.events.append(Event(Moment.CUSTOM, who.id, who.tile, None, amount, name))


def _plain(value: object) -> Note:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value.encode().decode()  # Only text that a snapshot can hold.
    if isinstance(value, tuple):
        return tuple(checks.whole(part, -_LARGEST_NOTE, _LARGEST_NOTE) for part in value)
    try:
        return checks.whole(value, -_LARGEST_NOTE, _LARGEST_NOTE)
    except checks.NonsenseError:
        raise checks.NonsenseError(value, "a bool, an int, a str or a tuple of ints") from None
