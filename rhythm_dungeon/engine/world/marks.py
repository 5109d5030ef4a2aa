"""These functions list the announced harm to the hero, and turn it into a frame's marks."""

from collections.abc import Iterator

from rhythm_dungeon.engine.basics.tiles import Tile
from rhythm_dungeon.engine.definitions.action import ContactDefinition
from rhythm_dungeon.engine.world.bodies import Enemy
from rhythm_dungeon.engine.world.frame import Mark
from rhythm_dungeon.engine.world.teams import can_hurt
from rhythm_dungeon.engine.world.threats import Blow
from rhythm_dungeon.engine.world.world import World


def threats_to_hero(world: World) -> Iterator[tuple[int, tuple[Tile, ...], int, Blow]]:
    """Yields the owner, tiles, beat and blow of each threat and shot that can hurt the hero."""
    team = world.rules.hero.team
    for threat in world.threats:
        if can_hurt(world, threat.blow.team, team):
            yield threat.owner, threat.tiles, threat.due_beat, threat.blow
    for shot in world.shots:
        if can_hurt(world, shot.blow.team, team):
            yield shot.owner, shot.stretch, shot.due_beat, shot.blow
            if shot.due_beat - world.beat < world.profile.min_warning_beats and shot.second_stretch:
                yield shot.owner, shot.second_stretch, shot.due_beat + 1, shot.blow


def marks(world: World) -> list[Mark]:
    return [
        Mark(tile, owner, due_beat - world.beat, blow.style, blow.unblockable, blow.guard_damage)
        for owner, tiles, due_beat, blow in threats_to_hero(world)
        for tile in tiles
    ]


def harmless_marks(world: World) -> Iterator[Mark]:
    """Yields a mark for each tile that an enemy will hit without any danger to the hero."""
    blows = [(t.owner, t.tiles, t.due_beat, t.blow) for t in world.threats]
    blows += [(s.owner, s.stretch, s.due_beat, s.blow) for s in world.shots]
    for owner, tiles, due_beat, blow in blows:
        if owner in world.enemies and not can_hurt(world, blow.team, world.rules.hero.team):
            yield from (Mark(t, owner, due_beat - world.beat, blow.style, False, 0) for t in tiles)


def about_to_touch(world: World, in_beats: int) -> list[tuple[Enemy, ContactDefinition]]:
    """Returns the enemies whose contact damage will be ready in that many beats."""
    contacts = world.rules.contacts
    return [
        (enemy, contact)
        for enemy in world.awake.values()
        if enemy.definition in contacts
        and (contact := contacts[enemy.definition]).timing.acts_on(world.beat + in_beats)
        and world.beat + in_beats >= enemy.touched_beat + contact.interval_beats
        and world.beat >= enemy.stunned_until
        and not enemy.hidden
    ]
