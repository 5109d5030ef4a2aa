"""What the hero's weapon, guard, abilities and bombs could do on the next beat."""

from collections.abc import Iterator
from dataclasses import dataclass

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, disc, steps_to, toward
from rhythm_dungeon.engine.combat.hits import thrown_tiles
from rhythm_dungeon.engine.combat.interceptors import enemy_guard_covers
from rhythm_dungeon.engine.definitions.hero import Ability, WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero import abilities, strikes
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.danger import Foresight, Lore, Option, can_stop
from rhythm_dungeon.game.bots.navigation import Chart, Lookout

_BLOW_HEARTS = 0.02
_WOUND_HEARTS = 0.01
_KILL_HEARTS = 0.02
_PARRY_HEARTS = 0.012
_RAISED_HEARTS = 0.008
_UNTOUCHABLE = (Stance.HIDDEN, Stance.INVULNERABLE)
_BARE_HANDS = WeaponDefinition()


def is_shielded(body: Body, source: Tile) -> bool:
    guards = body.stance is Stance.GUARDING
    return guards and enemy_guard_covers(body.next, body.size, body.facing, source)


@dataclass(frozen=True)
class Fighting:
    frame: Frame
    rules: Rules
    chart: Chart
    lookout: Lookout
    lore: Lore
    foresight: Foresight

    def strike(self, command: Command, direction: Direction) -> Option | None:
        """None if a press that way would not be a strike."""
        player = self.frame.player
        here, there = player.tile, ahead(player.tile, direction)
        if player.cooldown_beats:
            return Option(command, here, prudence=-1) if there in self.lookout.met else None
        target = self._first_in_line(direction, player.reach_tiles)
        if target is None:
            return None
        if there in self.lookout.met:
            return self._blow(command, direction, target, here)
        marks = (((mark.tile,), mark.in_beats) for mark in self.frame.marks)
        if strikes.steps_out_of_harm(here, there, self.chart.floor, marks):
            return None
        lunges = self._weapon.lunge_damage and self.foresight.is_free(there)
        return self._blow(command, direction, target, there if lunges else here)

    def standing_options(self) -> Iterator[Option]:
        yield self._heavy()
        yield from self._guard()
        yield from self._abilities()
        yield from self._bomb()

    @property
    def _weapon(self) -> WeaponDefinition:
        return self.rules.weapons.get(self.frame.player.weapon, _BARE_HANDS)

    def _first_in_line(self, direction: Direction, reach_tiles: int) -> Body | None:
        here, enemy_on = self.frame.player.tile, self.lookout.met.get
        return strikes.first_in_line(here, direction, reach_tiles, enemy_on, self.chart.air)[1]

    def _blow(self, command: Command, direction: Direction, target: Body, end: Tile) -> Option:
        player, hero, weapon = self.frame.player, self.rules.hero, self._weapon
        if target.stance in _UNTOUCHABLE:
            return Option(command, end, prudence=-_BLOW_HEARTS)
        if is_shielded(target, end):
            dent = _WOUND_HEARTS * player.charged
            return Option(command, end, dent, prudence=0 if dent else -_BLOW_HEARTS)
        damage, knockback_tiles = strikes.strike_power(
            hero, weapon, player.damage, player.charged, lunged=end != player.tile
        )
        progress, stopped = _BLOW_HEARTS, []
        for body in self._victims(target, direction, end):
            kills = body.health <= damage
            progress += _WOUND_HEARTS * min(damage, body.health) + _KILL_HEARTS * kills
            if kills or self._is_thrown(body, end, knockback_tiles):
                stopped.append(body.id)
        return Option(command, end, progress, stopped=tuple(stopped))

    def _victims(self, target: Body, direction: Direction, source: Tile) -> list[Body]:
        victims = [target]
        # The engine spares tiles that a wall shields, but the bot counts the whole pattern.
        for tile in strikes.swept_tiles(self._weapon, source, direction):
            body = self.lookout.met[tile] if tile in self.lookout.taken else target
            if not (body in victims or body.stance in _UNTOUCHABLE or is_shielded(body, source)):
                victims.append(body)
        return victims

    def _is_thrown(self, body: Body, source: Tile, tiles: int) -> bool:
        """Which ends its attack."""
        if body.size > 1 or not thrown_tiles(tiles, self.lore.kind(body).knockback_percent):
            return False
        return self.foresight.is_free(ahead(body.next, toward(body.next, 1, source), -1))

    def _heavy(self) -> Option:
        """With the weapon raised, the first blow kills or throws back most of what walks up."""
        player = self.frame.player
        for direction in (player.facing, *Direction) if player.charged else ():
            if target := self._first_in_line(direction, player.reach_tiles):
                return self._blow(Command.HEAVY, direction, target, player.tile)
        ready = strikes.can_charge(player.cooldown_beats)
        useful = ready and any(map(self._will_be_in_reach, self.lookout.near))
        return Option(Command.HEAVY, player.tile, prudence=_RAISED_HEARTS * useful)

    def _will_be_in_reach(self, body: Body) -> bool:
        player = self.frame.player
        steps = steps_to(body.next, body.size, player.tile)
        comes = self.lore.is_coming(body, self.frame.beat)
        # A step toward one that is on the move would leave no beat in which to raise the weapon.
        within = player.reach_tiles + 1 + (body.tile != body.next) if comes else 1
        return body.stance is not Stance.HIDDEN and steps <= within

    def _guard(self) -> Iterator[Option]:
        """One blow at a time, as a second might come from behind."""
        player = self.frame.player
        due = self.foresight.due(player.tile)
        if len(due) != 1 or not can_stop(due[0], player, parries=not player.guarding):
            return
        blow = due[0]
        if blow.style is Style.SHOT:
            yield Option(Command.GUARD, player.tile, _BLOW_HEARTS, guarded=True)
        elif blow.style is Style.MELEE and not player.guarding:
            yield Option(Command.GUARD, player.tile, 0, _PARRY_HEARTS, (blow.by,), guarded=True)
        else:
            yield Option(Command.GUARD, player.tile, prudence=-_WOUND_HEARTS, guarded=True)

    def _abilities(self) -> Iterator[Option]:
        player, hero = self.frame.player, self.rules.hero
        for body in self.lookout.near:
            near = abilities.can_pop(hero, player.tile, body.next, body.size)
            if body.stance is Stance.BUBBLED and near:
                yield Option(Command.BUBBLE, player.tile, _WOUND_HEARTS * hero.pop_damage)
                return
        target = self._first_in_line(player.facing, hero.throw_tiles)
        if not (player.ability_ready and target) or target.stance in _UNTOUCHABLE:
            return
        if (target.next[0] - player.tile[0]) * (target.next[1] - player.tile[1]):
            return  # It is stepping out of the line.
        # It flies after the beat's swings, so it stops none that is due.
        swings = any(mark.by == target.id for mark in self.foresight.due(player.tile))
        stopped = () if swings else (target.id,)
        for ability in self.lore.kind(target).accepts:
            if ability in self.rules.abilities_of(player.items):
                progress = _BLOW_HEARTS + _KILL_HEARTS * (1 + (ability is Ability.TORNADO))
                yield Option(Command[ability.name], player.tile, progress, stopped=stopped)

    def _bomb(self) -> Iterator[Option]:
        """Only beside what cannot walk away from it."""
        here, bomb = self.frame.player.tile, self.rules.throwables.get(self.rules.hero.bomb)
        if not (bomb and self.frame.player.bombs) or self.chart.things.get(here):
            return
        # The bot takes a bomb at face value, leaving out the hero's bomb_damage boon.
        tiles = disc(here, 1, bomb.blast_tiles)
        wounds = sum(
            min(bomb.damage, body.health)
            for body in self.lookout.near
            if body.next in tiles and self.lore.is_rooted(body) and body.id not in self.lore.hiders
        )
        if wounds >= bomb.damage:
            blast = [Mark(t, HERO, 1 + bomb.fuse_beats, Style.BLAST, True, 0) for t in tiles]
            lit = Foresight(self.frame, self.chart, self.lookout, self.lore, blast)
            option = Option(Command.BOMB, here, _WOUND_HEARTS * wounds)
            yield option._replace(prudence=self.foresight.peril(option) - lit.peril(option))
