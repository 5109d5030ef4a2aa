"""Contact damage, marked round the tile that its enemy has reserved."""

from dataclasses import replace

from rhythm_dungeon.engine.basics.patterns import disc, edge_toward
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.combat.blows import enemy_blow
from rhythm_dungeon.engine.world.ground import open_ground
from rhythm_dungeon.engine.world.marks import about_to_touch
from rhythm_dungeon.engine.world.threats import Style, Threat
from rhythm_dungeon.engine.world.world import World


def mark_contact(world: World) -> None:
    for enemy, contact in about_to_touch(world):
        near = disc(enemy.next, enemy.size, contact.range_tiles)
        tiles = (t for t in near if 0 < steps_to(enemy.next, enemy.size, t) <= contact.range_tiles)
        source = edge_toward(enemy.next, enemy.size, world.hero.tile)
        blow = replace(enemy_blow(world, enemy, contact, Style.TOUCH), source=source)
        world.threats.append(Threat(enemy.id, open_ground(world, tiles), world.beat + 1, blow))
