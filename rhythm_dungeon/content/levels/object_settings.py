"""These models validate the properties of each class of Tiled object, and document them."""

import re
from typing import Annotated

from pydantic import Field

from rhythm_dungeon.engine.basics.registry import match, normalise_name
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.action import TrapDefinition
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.settings import (
    Beats,
    Facing,
    Hits,
    Reach,
    RhythmText,
    Settings,
    Tiles,
    name_in,
    one_of,
)
from rhythm_dungeon.engine.definitions.story import PortraitName, StoryText
from rhythm_dungeon.engine.definitions.wiring import When

_Item = Annotated[str, name_in("item")]
_Ware = Annotated[str, name_in("ware")]
PLAIN_KEY = "key"


def is_targets_property(name: str) -> bool:
    """Says whether a property lists targets, as `targets`, `targets_2` and `targets_named` do.

    So do the members of one that has a class as its type.
    """
    return bool(re.fullmatch(r"targets(\d*|named)", normalise_name(name.partition(".")[0])))


class WiringSettings(Settings):
    """These properties say how an object sends signals to its `targets`, or answers them."""

    once: bool = False
    """If true, the source signals only the first time, and stays as it is after that."""
    delay_beats: Beats = 0
    """The signal takes this many beats to reach its targets. A spawner's is between its waves."""
    for_beats: Beats = 0
    """The signal goes off again after this many beats. A plate's count from when it is left."""
    needs_all: bool = False
    """If true, the target waits until all of its sources are on, and not just one."""
    open: bool = False
    """If true, a gate starts open, and shuts while it is signalled."""
    off: bool = False
    """If true, a trap, light or conveyor starts off, and runs while it is signalled."""
    hidden: bool = False
    """If true, an enemy is not there until it is signalled, and then comes through a portal."""


def is_wiring_property(name: str) -> bool:
    return is_targets_property(name) or match(name, WiringSettings.model_fields) is not None


class TriggerSettings(Settings):
    """These are the properties of a `trigger` object."""

    when: Annotated[When, one_of(When)] = When.ENTER
    """The trigger signals on this occasion."""


class LockSettings(Settings):
    """Doors and chests share these settings for their lock."""

    locked: bool = False
    """If true, a plain key opens it."""
    key: _Item = ""
    """This item opens it, in place of a plain key."""

    @property
    def required_key(self) -> str:
        """Returns the item that opens the lock, or "" if it is not locked."""
        return self.key or (PLAIN_KEY if self.locked else "")


class DoorSettings(LockSettings):
    """These are the properties of a `door` object."""

    prisoner: str = ""
    """This prisoner waits behind the door, which makes it a cell's."""


class ChestSettings(LockSettings):
    """These are the properties of a `chest` object."""

    item: _Ware = ""
    """The chest holds this item or weapon."""
    gold: Hits = 0
    """The chest holds this much gold."""


class ShopSettings(Settings):
    """These are the properties of a `shop` object, which sells one thing."""

    kind: _Ware = ""
    """The shop sells this item or weapon. By default, one is chosen at random."""
    price: Hits | None = None
    """By default, the price is the item's or the weapon's own, or nothing if it costs hearts."""
    hearts: Hits = 0
    """The ware costs this much health, but never the hero's last heart."""


class RerollSettings(Settings):
    """These are the properties of a `reroll` object, which restocks the shops round it."""

    price: Hits | None = None
    """The first reroll costs this, and each further one this much more. `hero` has the default."""


class ShrineSettings(Settings):
    """These are the properties of a `shrine` object, which offers a bargain."""

    kind: Annotated[str, name_in("shrine")] = ""
    """The shrine offers this bargain. By default, one is chosen at random."""


class ItemSettings(Settings):
    """These are the properties of an `item` object."""

    kind: _Item
    """If the kind is left out, the object's name is used."""
    gold: Hits = 0
    """This much gold comes with the item."""


class WeaponSettings(Settings):
    """These are the properties of a `weapon` or a `rack` object."""

    kind: Annotated[str, name_in("weapon")]


class BarrelSettings(Settings):
    """These are the properties of a `barrel` object, which is anything that can be thrown."""

    kind: Annotated[str, name_in("throwable")] = "barrel"


class PropSettings(Settings):
    """These are the properties of a `prop` object."""

    kind: Annotated[str, name_in("prop")] = ""
    """The kind is a picture in data/sprites/things.

    The default is the object's tile, or a pillar.
    """


class LightSettings(Settings):
    """These are the properties of a `light` object."""

    radius_tiles: Reach = 4
    """The light reaches this far in a dark level."""


class SignSettings(Settings):
    """These are the properties of a `sign` object."""

    text: str = ""


class ConveyorSettings(Settings):
    """These are the properties of a `conveyor` object."""

    facing: Facing = Direction.RIGHT
    """It carries what stands on it a tile this way."""
    rhythm: RhythmText = "x"
    """This has a letter for each beat, and repeats: `x` carries and `.` rests."""
    offset_beats: Beats = 0
    """This delays its rhythm."""


class SpeakerSettings(Settings):
    """These are the properties of a `speaker` object."""

    text: StoryText = ""
    """A blank line begins a new page, and so does a page that is full."""
    name: str = ""
    """This is shown over the text. The default is the object's name, unless it is hidden."""
    figure: Annotated[str, name_in("prop")] = ""
    """It stands as this picture in data/sprites/things. The default is the object's tile."""
    portrait: PortraitName = ""
    """This picture or character is shown beside the text. The default is the figure."""
    hidden: bool = False
    """If true, it has no body, and speaks only on a signal."""


class ExitSettings(Settings):
    """These are the properties of an `exit` object, most of which label it for the player."""

    title: str = ""
    """An exit with a title has a label. A campaign that branches gives one by default."""
    description: str = ""
    """This line goes under the title."""
    icon: Annotated[str, name_in("prop")] = ""
    """This picture in data/sprites/things goes beside the title."""
    solution: Annotated[str, Field(max_length=20_000)] = ""
    """`check` plays these moves, such as `R3 U2`, to get past a puzzle that is beyond it."""


class EnemyKindSettings(Settings):
    """This validates the `kind` property of an `enemy` object."""

    kind: Annotated[str, name_in("kind")]


class TrapSettings(TrapDefinition):
    """These are the properties of a `trap` object. Each that is given overrides its kind's."""

    kind: Annotated[str, name_in("trap")]
    """If the kind is left out, the object's name is used."""


class GroupSettings(Settings):
    """These are the properties of a `group` object."""

    max_attackers: Hits | None = None
    """The group has this many attack tokens. The default is in the `combat` data."""
    alert_tiles: Tiles = 4
    """One member's alert spreads this far to the others."""


class SpawnerSettings(GroupSettings):
    """These are the properties of a `spawner` object, whose enemies form a group."""

    waves: Annotated[str, Field(min_length=1)]
    """Waves are written like `2 soldier, archer; heavy`. A semicolon or a new line ends a wave.

    A wave may begin with its name and its own delay, as in `The Chief (8 beats): heavy`.
    """
    automatic: bool = True
    """If false, the player does not start the fight, and a signal or a plug-in must."""
    waits_for_placed: bool = False
    """If true, the enemies that the map places in its arena must die with its first wave."""
    trigger_tiles: Tiles = 0
    """The player must come this near the spawner's centre. With 0, anywhere in it will do."""
    delay_beats: Beats = 2
    """This many beats pass between waves, unless a wave has a delay of its own."""
    rearm_beats: Beats = 0
    """The spawner can begin again this long after it is cleared. With 0, it never does."""
    alert: bool = True
    """If true, the enemies arrive knowing where the player is."""
    rule: Annotated[str, name_in("spawn_rule")] = "waves"
    """The rule decides each wave. It is the `waves` setting, or a plug-in's rule."""


class SpawnPointSettings(Settings):
    """These are the properties of a `spawn_point` object, where a spawner's portals open."""

    waves: str = ""
    """It serves these waves, by number or name, as in `1, The Chief`. By default, it serves all."""


WAVE_SETTINGS = tuple(
    name
    for name in EnemyDefinition.model_fields
    if name not in (*SpawnerSettings.model_fields, "title", "description")
)
"""A spawner passes these enemy settings on to its waves."""
