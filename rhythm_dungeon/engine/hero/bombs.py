from dataclasses import replace

from rhythm_dungeon.engine.combat.barrels import light_fuse
from rhythm_dungeon.engine.combat.blows import blow_of
from rhythm_dungeon.engine.combat.powers import land_throwable
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.world.threats import NEUTRAL, Style
from rhythm_dungeon.engine.world.world import World


def set_bomb(world: World) -> bool:
    """Lit, at the hero's feet. It is in nobody's way."""
    hero, own = world.hero, world.rules.hero
    if not (hero.bombs and own.bomb) or world.thing_on(hero.tile, Role.BOMB):
        return False
    hero.bombs -= 1
    kind = world.rules.throwables[own.bomb]
    bomb = Thing(world.new_id(), Role.BOMB, hero.tile, item=own.bomb, lit=True)
    world.swap_thing(None, bomb)
    blow = replace(
        blow_of(kind, bomb.id, own.bomb, NEUTRAL, Style.BLAST, hero.tile),
        damage=kind.damage + world.boons.bomb_damage,
        hero_damage=own.own_bomb_damage,
        noise_tiles=kind.noise_tiles,
    )
    light_fuse(world, bomb.id, blow, kind.blast_tiles, kind.fuse_beats)
    land_throwable(world, own.bomb, hero.tile)
    return True
