"""A bot lists what the hero's weapon and guard could do on the next beat."""

from collections.abc import Iterator
from dataclasses import dataclass

from rhythm_dungeon.engine.basics.tiles import Direction, Tile, ahead, steps_to, toward
from rhythm_dungeon.engine.combat.hits import thrown_tiles
from rhythm_dungeon.engine.combat.interceptors import enemy_guard_covers
from rhythm_dungeon.engine.definitions.items import WeaponDefinition
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero import strikes
from rhythm_dungeon.engine.hero.commands import Command
from rhythm_dungeon.engine.world.frame import Body, Frame, Stance
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.bots.danger import BotOption, DangerForecast, EnemyKnowledge, can_stop
from rhythm_dungeon.game.bots.known_map import EnemyTracker, KnownMap

BLOW_HEARTS = 0.02
WOUND_HEARTS = 0.01
KILL_HEARTS = 0.02
PARRY_HEARTS = 0.012
_CHARGE_HEARTS = 0.008
_UNTOUCHABLE = (Stance.HIDDEN, Stance.INVULNERABLE)
_BARE_HANDS = WeaponDefinition()


def is_shielded(body: Body, source: Tile) -> bool:
    """Says whether an enemy's guard would stop a blow from the `source` tile."""
    guards = body.stance is Stance.GUARDING
    return guards and enemy_guard_covers(body.next, body.size, body.facing, source)


@dataclass(frozen=True)
class CombatOptions:
    """Works out the careful bot's combat options for one frame."""

    frame: Frame
    rules: Rules
    known_map: KnownMap
    enemy_tracker: EnemyTracker
    knowledge: EnemyKnowledge
    forecast: DangerForecast

    def strike(self, command: Command, direction: Direction) -> BotOption | None:
        """Returns the option of striking in a direction, or None if that press would not strike."""
        player = self.frame.player
        here, there = player.tile, ahead(player.tile, direction)
        if player.cooldown_beats:
            return (
                BotOption(command, here, readiness=-1) if there in self.enemy_tracker.met else None
            )
        target = self._first_in_line(direction, player.reach_tiles)
        if target is None:
            return None
        if there in self.enemy_tracker.met:
            return self._strike_option(command, direction, target, here)
        marks = (((mark.tile,), mark.in_beats) for mark in self.frame.marks)
        if strikes.steps_out_of_harm(here, there, self.known_map.floor, marks):
            return None
        lunges = self._weapon.lunge_damage and self.forecast.is_free(there)
        return self._strike_option(command, direction, target, there if lunges else here)

    def standing_options(self) -> Iterator[BotOption]:
        """Yields the options that need no step: a heavy blow and the guard."""
        yield self._heavy()
        yield from self._guard()

    @property
    def _weapon(self) -> WeaponDefinition:
        return self.rules.weapons.get(self.frame.player.weapon, _BARE_HANDS)

    def _first_in_line(self, direction: Direction, reach_tiles: int) -> Body | None:
        here, enemy_on = self.frame.player.tile, self.enemy_tracker.met.get
        return strikes.first_in_line(here, direction, reach_tiles, enemy_on, self.known_map.air)[1]

    def _strike_option(
        self, command: Command, direction: Direction, target: Body, end: Tile
    ) -> BotOption:
        player, hero, weapon = self.frame.player, self.rules.hero, self._weapon
        is_heavy = self.frame.next_strike_is_heavy
        if target.stance in _UNTOUCHABLE:
            return BotOption(command, end, readiness=-BLOW_HEARTS)
        if is_shielded(target, end):
            guard_wear = WOUND_HEARTS if is_heavy else 0.0
            return BotOption(command, end, guard_wear, readiness=0 if guard_wear else -BLOW_HEARTS)
        damage, knockback_tiles = strikes.strike_power(
            hero, weapon, player.damage, is_heavy, lunged=end != player.tile
        )
        progress, stopped = BLOW_HEARTS, []
        for body in self._victims(target, direction, end):
            kills = body.health <= damage
            progress += WOUND_HEARTS * min(damage, body.health) + (KILL_HEARTS if kills else 0)
            if kills or self._is_knocked_back(body, end, knockback_tiles):
                stopped.append(body.id)
        if target.id in self.knowledge.pursuers:  # It is worth a blow only if it bars the way.
            way = ahead(player.tile, direction)
            return BotOption(command, end, stopped=tuple(stopped), toward=way)
        return BotOption(command, end, progress, stopped=tuple(stopped))

    def _victims(self, target: Body, direction: Direction, source: Tile) -> list[Body]:
        victims = [target]
        # The engine spares tiles that a wall shields, but the bot counts the whole pattern.
        for tile in strikes.swept_tiles(self._weapon, source, direction):
            body = self.enemy_tracker.met[tile] if tile in self.enemy_tracker.taken else target
            if not (body in victims or body.stance in _UNTOUCHABLE or is_shielded(body, source)):
                victims.append(body)
        return victims

    def _is_knocked_back(self, body: Body, source: Tile, tiles: int) -> bool:
        """Says whether a blow would knock an enemy back, which ends its attack."""
        if body.size > 1 or not thrown_tiles(tiles, self.knowledge.kind(body).knockback_percent):
            return False
        return self.forecast.is_free(ahead(body.next, toward(body.next, 1, source), -1))

    def _heavy(self) -> BotOption:
        """Returns the option of a heavy blow, or of charging one for an enemy that walks up."""
        player = self.frame.player
        for direction in (player.facing, *Direction) if player.charged else ():
            if target := self._first_in_line(direction, player.reach_tiles):
                return self._strike_option(Command.HEAVY, direction, target, player.tile)
        ready = strikes.can_charge(player.cooldown_beats)
        targets = (b for b in self.enemy_tracker.near if b.id not in self.knowledge.pursuers)
        useful = ready and any(map(self._will_be_in_reach, targets))
        return BotOption(Command.HEAVY, player.tile, readiness=_CHARGE_HEARTS if useful else 0.0)

    def _will_be_in_reach(self, body: Body) -> bool:
        player = self.frame.player
        steps = steps_to(body.next, body.size, player.tile)
        comes = self.knowledge.is_coming(body, self.frame.beat)
        # A step toward one that is on the move would leave no beat in which to raise the weapon.
        within = player.reach_tiles + (2 if body.tile != body.next else 1) if comes else 1
        return body.stance is not Stance.HIDDEN and steps <= within

    def _guard(self) -> Iterator[BotOption]:
        """Yields the option of guarding against one blow only, as another may come from behind."""
        player = self.frame.player
        due = self.forecast.due(player.tile)
        if len(due) != 1 or not can_stop(due[0], player, parries=not player.guarding):
            return
        blow = due[0]
        if blow.style is Style.SHOT:
            yield BotOption(Command.GUARD, player.tile, BLOW_HEARTS, guarded=True)
        elif blow.style is Style.MELEE and not player.guarding:
            yield BotOption(Command.GUARD, player.tile, 0, PARRY_HEARTS, (blow.by,), guarded=True)
        else:
            yield BotOption(Command.GUARD, player.tile, readiness=-WOUND_HEARTS, guarded=True)
