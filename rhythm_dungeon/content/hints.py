"""A hint teaches one thing, the first time that a run brings it up. No rule reads hints."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo
from pydantic_core import PydanticCustomError

from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Tile, disc, steps_to
from rhythm_dungeon.engine.definitions.feedback import picture_sprite
from rhythm_dungeon.engine.definitions.level import Level, Role
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.definitions.settings import Settings, known_name, name_in
from rhythm_dungeon.engine.definitions.terrain import Terrain
from rhythm_dungeon.engine.hero.options import healing_items
from rhythm_dungeon.engine.world.bodies import HERO, Awareness
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark, Stance
from rhythm_dungeon.engine.world.state import Moment
from rhythm_dungeon.errors import suggestion

_VIEW_STEPS = 6
_NEAR_STEPS = 3
_MAX_LETTERS = 200
_SETTING = re.compile(r"\{(\w+(?:\.\w+)+)\}")
_BUTTON = re.compile(r"\{(dodge|guard|heavy|use|item|next_item|wait|throw|drop|pick_up|heal)\}")
"""A hint that names one of these waits for a hero who has buttons."""
_RULE_SECTIONS = (
    "hero",
    "combat",
    "enemies",
    "items",
    "weapons",
    "throwables",
    "skills",
    "statuses",
    "traps",
    "terrain",
)


@dataclass(frozen=True)
class Situation:
    """A situation is what the player can see after one beat. A hint's conditions look at it."""

    frame: Frame
    level: Level
    rules: Rules
    no_beat: bool = False
    beginner: bool = False
    """A beginner has won neither the tutorial nor a floor of a run."""

    @cached_property
    def enemies(self) -> list[Body]:
        """Returns the enemies that are in view, without the hero's friends."""
        return [body for body in self.bodies if not body.is_friend]

    @cached_property
    def bodies(self) -> list[Body]:
        """Returns the enemies and the friends that are in view."""
        sight, hero = self.frame.sight, self.frame.player.tile
        return [
            body
            for body in self.frame.awake
            if steps_to(body.tile, body.size, hero) <= _VIEW_STEPS
            and (sight is None or body.id in sight.shown)
            and body.stance is not Stance.HIDDEN
        ]

    @cached_property
    def marks(self) -> list[Mark]:
        """Returns the marks near the hero that an enemy has made."""
        traps = {*(trap.id for trap in self.frame.traps), *self.level.changing_terrain.areas}
        return [m for m in self.frame.marks if m.by not in traps and self.is_near(m.tile)]

    @cached_property
    def terrain(self) -> Terrain:
        return self.level.terrain.after(self.frame.terrain_changes)

    @cached_property
    def terrain_near(self) -> list[str]:
        """Returns the kinds of terrain that are in view near the hero."""
        around = filter(self.is_near, disc(self.frame.player.tile, 1, _NEAR_STEPS))
        seen = (tile for tile in around if self.terrain.is_exposed(tile))
        return [name for tile in seen for name in self.terrain.kinds_at(tile)]

    @cached_property
    def in_a_fight(self) -> bool:
        """Says whether the player is too busy to read: a mark or an alert enemy is near."""
        alert = (body.tile for body in self.enemies if body.awareness is Awareness.ALERT)
        return bool(self.marks) or any(map(self.is_near, alert))

    def is_near(self, tile: Tile) -> bool:
        sight = self.frame.sight
        near = steps_to(tile, 1, self.frame.player.tile) <= _NEAR_STEPS
        return near and (sight is None or tile in sight.visible)


class _Condition(NamedTuple):
    """A condition holds when `names` gives anything, or gives the name after the slash."""

    names: Callable[[Situation], list[str]]
    sorts: tuple[str, ...] = ()
    """The name after the slash is of one of these sorts in the vocabulary."""


def _flag(holds: Callable[[Situation], object]) -> _Condition:
    return _Condition(lambda now: [""] if holds(now) else [])


def _enemy(fits: Callable[[Body], object]) -> _Condition:
    return _Condition(lambda now: [b.traits.kind for b in now.enemies if fits(b)], ("kind",))


def _things_near(now: Situation) -> list[str]:
    return [t.role for t in now.frame.things if not t.opened and now.is_near(t.tile)]


def _belongings(now: Situation) -> list[str]:
    player = now.frame.player
    return [*filter(None, [player.weapon]), *player.charges, *player.items]


def _can_heal(now: Situation) -> bool:
    player = now.frame.player
    wounds = player.full_health - player.health
    cures = healing_items(player, now.rules).values()
    return any(wounds >= min(hits, player.full_health - 1) for hits in cures)


def _pit_is_near(now: Situation) -> bool:
    around = filter(now.is_near, disc(now.frame.player.tile, 1, _NEAR_STEPS))
    return any(tile in now.terrain.gaps for tile in around)


def _conveyor_is_near(now: Situation) -> bool:
    around = disc(now.frame.player.tile, 1, _NEAR_STEPS) if now.level.conveyors else ()
    return any(tile in now.level.conveyors and now.is_near(tile) for tile in around)


CONDITIONS: Mapping[str, _Condition] = {
    "enemy": _enemy(lambda _: True),
    "unaware_enemy": _enemy(
        lambda body: body.traits.detection == "sight" and body.awareness is not Awareness.ALERT
    ),
    "alert_enemy": _enemy(lambda body: body.awareness is Awareness.ALERT),
    "guarding_enemy": _enemy(lambda body: body.stance is Stance.GUARDING),
    "evasive_enemy": _enemy(lambda body: body.stance is Stance.EVASIVE),
    "pulsing_enemy": _enemy(lambda body: body.traits.pulses),
    "poised_enemy": _enemy(lambda body: body.poised),
    "staggered_enemy": _enemy(lambda body: body.stance is Stance.STAGGERED),
    "enemy_status": _Condition(
        lambda now: [status.name for body in now.enemies for status in body.statuses], ("status",)
    ),
    "flagged_enemy": _enemy(lambda body: body.traits.flag),
    "friend": _Condition(lambda now: [b.traits.kind for b in now.bodies if b.is_friend], ("kind",)),
    "blockable_mark": _flag(lambda now: any(not mark.unblockable for mark in now.marks)),
    "unblockable_mark": _flag(
        lambda now: any(mark.unblockable and now.is_near(mark.tile) for mark in now.frame.marks)
    ),
    "portal": _flag(lambda now: now.frame.portals),
    "near": _Condition(_things_near),
    "near_trap": _Condition(
        lambda now: [trap.kind for trap in now.frame.traps if now.is_near(trap.tile)], ("trap",)
    ),
    "near_conveyor": _flag(_conveyor_is_near),
    "near_terrain": _Condition(lambda now: now.terrain_near, ("terrain",)),
    "near_pit": _flag(_pit_is_near),
    "has": _Condition(_belongings, ("item", "weapon")),
    "carrying": _Condition(
        lambda now: [*filter(None, [now.frame.player.carrying])], ("throwable",)
    ),
    "can_heal": _flag(_can_heal),
    "item_choice": _flag(lambda now: len(now.frame.player.usable) > 1),
    "skill_offer": _flag(lambda now: now.frame.player.offer),
    "dark": _flag(lambda now: now.frame.sight),
    "prize_waiting": _flag(
        lambda now: (
            now.level.song_end.has_prize and now.frame.end_beat and not now.frame.song_is_over
        )
    ),
    "pursued": _flag(lambda now: now.level.song_end.pursuer and now.frame.song_is_over),
    "heavy_downbeats": _flag(lambda now: now.frame.player.heavy_downbeats),
    "hero": _Condition(lambda now: [now.rules.hero_name], ("hero",)),
    "directions_only": _flag(lambda now: now.rules.hero.directions_only),
    "no_beat": _flag(lambda now: now.no_beat),
    "beginner": _flag(lambda now: now.beginner),
}
"""A hint may also name a moment, which holds when the hero is its subject or its cause."""


def _checked_condition(typed: Any, info: ValidationInfo) -> str:
    if not isinstance(typed, str):
        raise PydanticCustomError("no_name", "should be one name")
    word, _, name = (part.strip() for part in typed.partition("/"))
    word = known_name(word, [*CONDITIONS, *(moment.value for moment in Moment)])
    if name and word in CONDITIONS:
        assert info.context is not None
        choices = [each for sort in CONDITIONS[word].sorts for each in info.context[sort]]
        choices += [role.value for role in Role] if word == "near" else []
        if not choices:
            raise PydanticCustomError("no_name", "takes no name after a slash")
        name = known_name(name, choices)
    return f"{word}/{name}" if name else word


def _holds(condition: str, now: Situation) -> bool:
    word, _, name = condition.partition("/")
    if word in CONDITIONS:
        names = CONDITIONS[word].names(now)
    else:
        names = [
            e.name or "" for e in now.frame.events if e.moment == word and HERO in (e.who, e.by)
        ]
    return normalise_name(name) in map(normalise_name, names) if name else bool(names)


class HintDefinition(Settings):
    """Words that a run shows once, when it first brings their subject up: see hints.md."""

    text: Annotated[str, Field(max_length=_MAX_LETTERS)]
    """`{guard}` shows that control's key, and `{hero.dodge_beats}` that setting's value."""
    conditions: Annotated[
        tuple[Annotated[str, BeforeValidator(_checked_condition)], ...],
        BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    ]
    """They must all hold on one beat. With `[]` it is never shown."""
    picture: Annotated[str, name_in("picture")] | None = None
    """A strip in data/sprites/signals, or `things/` and one in data/sprites/things."""
    urgent: bool = False
    """Whether it is shown in the middle of a fight, and ahead of the hints listed after it."""

    @property
    def sprite(self) -> str:
        """Returns the name of the sprite to show beside the text; by default, a signpost."""
        return picture_sprite(self.picture or "things/sign")

    def is_due(self, now: Situation) -> bool:
        if now.rules.hero.directions_only and _BUTTON.search(self.text):
            return False
        return bool(self.conditions) and all(
            _holds(condition, now) for condition in self.conditions
        )

    def words(self, rules: Rules) -> str:
        """Returns the text with its settings filled in. Controls stay in braces."""

        def value(found: re.Match[str]) -> str:
            try:
                return _setting_value(found[1], rules)
            except LookupError:  # A map has changed the setting out of all recognition.
                return "?"

        return _SETTING.sub(value, self.text).strip()

    def unknown_settings(self, rules: Rules) -> Iterator[str]:
        """Yields the cause of each setting in the text that has no value to show."""
        for path in _SETTING.findall(self.text):
            try:
                _setting_value(path, rules)
            except LookupError as error:
                yield f"in {{{path}}}, {error}"


def _setting_value(path: str, rules: Rules) -> str:
    """Returns a number or a name from the rules, or raises LookupError that says why not."""
    value: Any = {section: getattr(rules, section) for section in _RULE_SECTIONS}
    for key in path.split("."):
        if isinstance(value, tuple):
            value = {str(index): each for index, each in enumerate(value)}
        parts = dict(value) if isinstance(value, Mapping | Settings) else {}
        if (known := match(key, parts)) is None:
            raise LookupError(f'"{key}" is unknown; {suggestion(key, parts)}')
        value = parts[known]
    if not isinstance(value, int | Decimal | str):
        raise LookupError("the setting is not one number or name")
    return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)
