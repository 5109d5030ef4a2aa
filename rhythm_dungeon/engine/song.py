"""The song's sections are announced and take effect here, and pursuers follow its end."""

from dataclasses import replace

from rhythm_dungeon.engine.actions.redefinition import switch_overlays
from rhythm_dungeon.engine.basics.tiles import Tile, footprint, steps_to
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Links, Placement
from rhythm_dungeon.engine.movement.pathfinding import DistanceField
from rhythm_dungeon.engine.movement.spawning import links_at
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.state import Arrival, Event, Moment
from rhythm_dungeon.engine.world.world import World

ENDING_BARS = 4
"""The song's end is announced this many bars ahead, as the stairs may be some way off."""

_PURSUIT = -1
"""This is every pursuer's master. An enemy with a master leaves no reward."""
_PORTAL_STEPS = 5
_SAFE_STEPS = 3
"""A portal is nearer to the hero than this only where there is no other room."""


def enter_section(world: World) -> None:
    """Puts the next beat's section in force, as enemies are about to plan for that beat."""
    section = world.song.section(world.beat + 1)
    changed, world.section = section is not world.section, section
    overlaid, enemies = world.rules.overlaid, world.enemies if changed else world.awake
    if due := [each for each in enemies.values() if each.overlay or each.definition in overlaid]:
        switch_overlays(world, due)


def announce_sections(world: World) -> None:
    """Reports a section on its first downbeat, and on the downbeat a bar before that."""
    song, beat = world.song, world.beat
    if not world.level.sections or song.bar_beat(beat):
        return
    section, coming = song.section(beat), song.section(song.next_downbeat(beat + 1))
    if beat and section is not song.section(beat - 1):
        _report(world, Moment.SECTION, section.value)
    if coming is not section:
        _report(world, Moment.SECTION_COMING, coming.value)


def end_song(world: World) -> None:
    """Warns of the song's end, ends it on its par, and sends the pursuers from then on."""
    end_beat, bar = world.end_beat, world.song.beats_per_bar
    if end_beat is None:
        return
    if world.beat == end_beat - ENDING_BARS * bar:
        _report(world, Moment.SONG_ENDING)
    if world.beat < end_beat:
        return
    if world.ended_beat is None:
        world.ended_beat = world.pursuit_beat = world.beat
        _report(world, Moment.SONG_END)
    if kind := world.level.song_end.pursuer:
        _send_pursuer(world, kind)


def _report(world: World, moment: Moment, name: str | None = None) -> None:
    world.events.append(Event(moment, HERO, world.hero.tile, name=name))


def _send_pursuer(world: World, kind: str) -> None:
    """Opens a portal if one is due. A portal that somebody stands on opens again elsewhere."""
    settings = world.level.song_end
    portals = [arrival for arrival in world.arrivals if arrival.master == _PURSUIT]
    if blocked := [arrival for arrival in portals if arrival.due_beat < world.beat]:
        world.arrivals.remove(blocked[0])
    elif world.beat >= world.pursuit_beat:
        world.pursuit_beat = world.song.next_downbeat(
            world.beat + settings.every_bars * world.song.beats_per_bar
        )
        alive = sum(enemy.master == _PURSUIT for enemy in world.enemies.values())
        if alive + len(portals) >= settings.max_pursuers:
            return
    else:
        return
    definition = world.rules.enemies[kind]
    if tile := _portal_tile(world, definition):
        links = links_at(world, definition, tile, Links())
        placement = Placement(_PURSUIT, kind, tile, links=replace(links, group=None))
        due_beat = world.beat + world.rules.combat.portal_beats
        world.arrivals.append(Arrival(placement, due_beat, _PURSUIT, alert=True))
    else:
        world.pursuit_beat = world.beat + 1


def _portal_tile(world: World, definition: EnemyDefinition) -> Tile | None:
    """Returns a free place a few of its steps from the hero, on the side away from the stairs."""
    hero, exits, size = world.hero.tile, world.level.exits, definition.size
    field = DistanceField(world.floor(1, definition.flies).around(hero, _PORTAL_STEPS), [hero])
    fitting = world.floor(size, definition.flies)
    places = [
        (steps, min((steps_to(place, 1, each) for each in exits), default=0), place)
        for steps, ring in field.rings()
        for place in ring
        if steps <= _PORTAL_STEPS
        and place in fitting
        and not any(t == hero or t in exits or t in world.holders for t in footprint(place, size))
    ]
    return (
        max(places, key=lambda p: (min(p[0], _SAFE_STEPS), p[0] + p[1], p[2]))[2]
        if places
        else None
    )
