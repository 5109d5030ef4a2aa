"""A plug-in changes the level through a director."""

from collections.abc import Iterable

from rhythm_dungeon.engine import encounters
from rhythm_dungeon.engine.actions.runner import stop_action
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.combat.hits import heal
from rhythm_dungeon.engine.combat.statuses import end_status, give_status
from rhythm_dungeon.engine.definitions.level import Links, Placement, Spawner
from rhythm_dungeon.engine.definitions.rules import scale_hits
from rhythm_dungeon.engine.movement.spawning import links_at
from rhythm_dungeon.engine.senses.awareness import give_up, raise_alert, would_fight
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.sight import MAX_LINE_TILES, open_ground
from rhythm_dungeon.engine.world.signals import send_by_name
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment, Note
from rhythm_dungeon.engine.world.teams import set_team
from rhythm_dungeon.engine.world.threats import NEUTRAL, Blow, Noise, Style, Threat
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.plugins import checks
from rhythm_dungeon.plugins.scene import Enemy, Fighter, Scene, note_key

_MAX_DELAY_BEATS = 1000
_MAX_NOTE_NUMBER = 2**63 - 1


class Director(Scene):
    """A director is a scene that can also be changed, in ways that are fair to the player."""

    __slots__ = ("_name",)

    def __init__(self, world: World, name: str) -> None:
        super().__init__(world)
        self._name = name

    def remember(self, key: str, value: Note, who: Fighter | None = None) -> None:
        """Keeps a bool, an int, a str or a tuple of ints in the world, for `recall`."""
        self._world.notes[note_key(key, who)] = _check_note(value)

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

    def signal(self, name: str, on: bool = True, near: Tile | None = None) -> bool:
        """Signals the map's objects of a name, or works them if they are levers or triggers.

        It returns whether there were any, which answer on this beat or the next. On a generated
        floor, `near` leaves out every room but the one that holds that tile.
        """
        name = str(checks.instance(name, str, "an object's name"))
        place = None if near is None else checks.tile(near)
        return send_by_name(self._world, name, checks.truth(on), place)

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
