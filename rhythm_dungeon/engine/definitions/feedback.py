"""Moments are the kinds of event. Feedback says how each looks and sounds, and no rule reads it."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from rhythm_dungeon.engine.basics.registry import Registry, normalise_name
from rhythm_dungeon.engine.definitions.settings import (
    ONE_OR_MORE,
    Settings,
    known_name,
    name_in,
    one_of,
)

FEEDBACK_OUTPUTS: Registry[Any] = Registry("feedback_output")
"""Plug-ins supply the feedback outputs, and only the window calls them."""
_Picture = Annotated[str, name_in("picture")]
_Sound = Annotated[str, name_in("sound")]
_Volume = Annotated[float, Field(ge=0, le=2)]
_Semitones = Annotated[float, Field(ge=-24, le=24)]
_Lifetime = Annotated[float, Field(ge=0.05, le=4)]
_Offset = Annotated[float, Field(ge=-8, le=8)]


class Moment(StrEnum):
    """A moment is a kind of event. Feedback profiles give each moment its cue."""

    # The hero's command.
    STEP = "step"
    BUMP = "bump"
    LOUD_STEP = "loud_step"
    SPIN = "spin"
    MISSED_BEAT = "missed_beat"
    STRIKE = "strike"
    NOT_READY = "not_ready"
    OPEN = "open"
    LOCKED = "locked"
    RESCUE = "rescue"
    PICK_UP = "pick_up"
    STRUGGLE = "struggle"
    FREED = "freed"
    GROOVE = "groove"
    GROOVE_LOST = "groove_lost"
    WON = "won"
    CHARGE = "charge"
    HEAVY_STRIKE = "heavy_strike"
    DODGE = "dodge"
    DRINK = "drink"
    THROW = "throw"
    POP = "pop"
    JUMP = "jump"
    USE = "use"
    # The hero's gains and narrow escapes.
    COIN = "coin"
    BUY = "buy"
    CANNOT_AFFORD = "cannot_afford"
    TOO_WEAK = "too_weak"
    PAY_HEARTS = "pay_hearts"
    SPEND = "spend"
    REROLL = "reroll"
    BARGAIN = "bargain"
    CHALLENGE_WON = "challenge_won"
    RELIC = "relic"
    EQUIP = "equip"
    LEVEL_UP = "level_up"
    SKILL = "skill"
    ABSORBED = "absorbed"
    REVIVED = "revived"
    # Either side.
    HURT = "hurt"
    PUSHED = "pushed"
    DIED = "died"
    GUARD = "guard"
    BLOCKED = "blocked"
    PARRIED = "parried"
    EVADED = "evaded"
    SLIPPED = "slipped"
    GUARD_BROKEN = "guard_broken"
    HEALED = "healed"
    DROP = "drop"
    # Statuses. Each event is named for its status.
    STATUS = "status"
    STATUS_ENDED = "status_ended"
    RESISTED = "resisted"
    # Enemies.
    ALERT = "alert"
    GAVE_UP = "gave_up"
    WINDUP = "windup"
    SWING = "swing"
    BOUND = "bound"
    MERGE = "merge"
    JOINED = "joined"
    SUSPICIOUS = "suspicious"
    STAGGERED = "staggered"
    BUBBLED = "bubbled"
    LEAPT_OVER = "leapt_over"
    SLAIN = "slain"
    TOUCH = "touch"
    DASH = "dash"
    TELEPORT = "teleport"
    TAUNT = "taunt"
    ALARM = "alarm"
    ROAR = "roar"
    CAST = "cast"
    HIDE = "hide"
    EMERGE = "emerge"
    APPEAR = "appear"
    ENTRANCE = "entrance"
    SAY = "say"
    # Shots, barrels, traps and spawners.
    SHOOT = "shoot"
    REFLECTED = "reflected"
    IMPACT = "impact"
    LIT = "lit"
    BLAST = "blast"
    FLARE = "flare"
    TRAP = "trap"
    WAVE = "wave"
    WAVE_CLEARED = "wave_cleared"
    CLEARED = "cleared"
    RESET = "reset"
    # Wiring. A signal's event has its target as `who`, its source as `by`, and 1 or 0 as `amount`.
    LEVER = "lever"
    PLATE = "plate"
    GATE = "gate"
    SIGNAL = "signal"
    SPEAK = "speak"
    READ = "read"
    # Conveyors, teleporters and blocks. Each event's tile is where its subject ends up.
    CARRIED = "carried"
    TELEPORTED = "teleported"
    BLOCK_PUSHED = "block_pushed"
    BLOCK_SUNK = "block_sunk"
    BLOCK_RETURNED = "block_returned"
    # Terrain. An event of the ground or of a wall is named for its kind.
    SPLASH = "splash"
    WADE = "wade"
    SLID = "slid"
    KNOCK = "knock"
    WALL_BROKEN = "wall_broken"
    SECRET = "secret"
    FLOOR_CRACKS = "floor_cracks"
    FLOOR_GONE = "floor_gone"
    FLOOR_BACK = "floor_back"
    FELL = "fell"
    LAYER = "layer"
    # The song. A section's event is named for its kind.
    SECTION_COMING = "section_coming"
    SECTION = "section"
    SONG_ENDING = "song_ending"
    SONG_END = "song_end"
    PRIZE = "prize"
    # Plug-ins. The event's name says what it is.
    CUSTOM = "custom"
    FAULT = "fault"


LASTING_MOMENTS = (
    *(Moment.WINDUP, Moment.GUARD, Moment.STATUS, Moment.LIT),
    *(Moment.TAUNT, Moment.ALARM, Moment.ROAR, Moment.CAST),
    *(Moment.LEVER, Moment.PLATE),
)
"""These moments begin something that lasts, so their cues can loop."""


class Blend(StrEnum):
    """A cue's blend says how it combines with the less specific cues for the same moment."""

    CHANGE = "change"
    ADD = "add"
    REPLACE = "replace"


class Anchor(StrEnum):
    """A cue's anchor says where its picture and particles appear."""

    TILE = "tile"
    BODY = "body"
    BLOW = "blow"


class Hue(StrEnum):
    """These are the colours that data can name."""

    WHITE = "white"
    CREAM = "cream"
    GOLD = "gold"
    ORANGE = "orange"
    RED = "red"
    PINK = "pink"
    MAGENTA = "magenta"
    CYAN = "cyan"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    PURPLE = "purple"
    MIST = "mist"
    STONE = "stone"


def picture_sprite(picture: str) -> str:
    """Returns the full name of the sprite that a `picture` setting names."""
    return picture if picture.startswith("things/") else f"signals/{picture}"


def cue_key(moment: str, name: str = "") -> str:
    """Returns a cue's key: `open` covers every opening, and `open/chest` only that of a chest."""
    return f"{moment}/{normalise_name(name)}" if name else moment


_MOMENTS = tuple(each.value for each in Moment)


def _checked_key(key: str) -> str:
    moment, _, name = key.partition("/")
    return cue_key(known_name(moment, _MOMENTS), name.strip())


_Key = Annotated[str, BeforeValidator(_checked_key)]
ColourName = Annotated[Hue, one_of(Hue)]


class ParticlesSettings(Settings):
    """Bits that fly apart, fast at first."""

    picture: _Picture
    """A strip, which each plays through."""
    count: Annotated[int, Field(ge=1, le=32)] = 6
    """In all, however many tiles they start from."""
    colour: ColourName = Hue.WHITE
    """Their tint."""
    beats: _Lifetime = 0.6
    """For which the last of them lasts."""
    reach_tiles: Annotated[float, Field(ge=0, le=8)] = 0.8
    """How far the furthest flies."""
    spread_degrees: Annotated[int, Field(ge=0, le=360)] = 360
    """About the way that the blow goes, or that the character faces."""
    height_tiles: _Offset = 0
    """Where they start, above the middle of the tile. Feet are at -0.4."""
    rise_tiles: _Offset = 0
    """How far they drift upward."""
    hop_tiles: _Offset = 0
    """The height of an arc on the way."""
    gather: bool = False
    """Whether they fly together instead."""


class LoopSettings(Settings):
    """What plays on each later beat, while a wind-up, a guard, a status, a fuse or a cast lasts."""

    sound: _Sound | None = None
    """It is cut off after a beat."""
    volume: _Volume = 1
    """Against the file's own."""
    pitch_semitones: _Semitones = 0
    """Above the file's own."""
    picture: _Picture | None = None
    """A strip that plays once in each beat."""
    sign: _Picture | None = None
    """A strip in a top corner of the character's tile."""
    particles: Annotated[tuple[ParticlesSettings, ...], Field(max_length=8)] = ()
    """Each a burst."""
    tag: str = ""
    """For a plug-in's feedback output."""


class CueSettings(Settings):
    """What plays for one moment."""

    blend: Annotated[Blend, one_of(Blend)] = Blend.CHANGE
    """Towards the cues after it: change the settings that it gives, play as well, or instead."""
    sound: _Sound | None = None
    """A file in data/sounds, without its ending."""
    sounds: Annotated[tuple[_Sound, ...], Field(max_length=16), ONE_OR_MORE] = ()
    """In place of `sound`: one of these plays each time, by chance."""
    volume: _Volume = 1
    """Against the file's own."""
    volume_spread: Annotated[float, Field(ge=0, le=1)] = 0
    """Each time, it is quieter by up to this share."""
    pitch_semitones: _Semitones = 0
    """Above the file's own. A higher sound is also shorter."""
    pitch_spread_semitones: Annotated[float, Field(ge=0, le=12)] = 0
    """Each time, it is higher or lower by up to this much."""
    heard_tiles: Annotated[int, Field(ge=1, le=100)] = 18
    """Where its sound and its shake have faded away. They are whole within a third of that."""
    at: Annotated[Anchor, one_of(Anchor)] = Anchor.TILE
    """Where its picture and particles are: the event's tile, the character, or every tile hit."""
    picture: _Picture | None = None
    """A strip in data/sprites/signals, or `things/` and one in data/sprites/things."""
    icon: bool = False
    """Whether the picture of the item that the event names pops up over the character."""
    picture_beats: _Lifetime = 0.4
    """For which the strip plays."""
    picture_tiles: Annotated[float, Field(ge=0.25, le=8)] = 1
    """Its size."""
    turned: bool = False
    """Whether it points the way that the blow goes. Draw it pointing right."""
    rise_tiles: _Offset = 0
    """How far it floats upward, fading."""
    sign: _Picture | None = None
    """A strip that loops in a top corner of the character's tile."""
    sign_beats: _Lifetime = 1
    """For which it stays."""
    words: Annotated[str, Field(max_length=60)] | None = None
    """They float up, with the event's `{name}` and `{amount}`; not if it has none to give.

    Of alternatives, as in `{name} || Wave {amount}`, the first that can be filled in shows.
    """
    colour: ColourName = Hue.CREAM
    """Of the words."""
    particles: Annotated[tuple[ParticlesSettings, ...], Field(max_length=8)] = ()
    """Each a burst."""
    shake_tiles: Annotated[float, Field(ge=0, le=1)] = 0
    """How far the view shakes."""
    flash: ColourName | None = None
    """The character's whole shape takes this colour for an instant."""
    glare: ColourName | None = None
    """So do the window's edges."""
    hit_stop_beats: Annotated[float, Field(ge=0, le=0.5)] = 0
    """For which the pictures of the character and its attacker hold still. Nothing else does."""
    tag: str = ""
    """For a plug-in's feedback output. The game ignores it."""
    loop: LoopSettings | None = None
    """What plays on each later beat, for a moment that lasts."""

    @model_validator(mode="after")
    def _check_sounds(self) -> Self:
        if self.sound and self.sounds:
            cause = "is given together with sound, which it replaces; keep one of the two"
            raise PydanticCustomError("two_sounds", cause, {"setting": "sounds"})
        return self

    def changed(self, **changes: Any) -> "CueSettings":
        """Returns a copy with some settings changed, which is not validated."""
        own = {name: getattr(self, name) for name in self.model_fields_set}
        return CueSettings.model_construct(**own | changes)

    @cached_property
    def looped(self) -> "CueSettings | None":
        """Returns the loop as a cue for one beat, which is placed and varied as this one is."""
        if self.loop is None:
            return None
        shared = ("heard_tiles", "at", "volume_spread", "pitch_spread_semitones")
        return CueSettings.model_construct(
            **dict(self.loop), **{name: getattr(self, name) for name in shared}, picture_beats=1
        )

    @cached_property
    def shown_beats(self) -> float:
        """Returns the beats until the cue's picture, sign and particles have all gone."""
        pictured = self.picture or self.icon
        own = (self.picture_beats if pictured else 0.0, self.sign_beats if self.sign else 0.0)
        return max(*own, *(burst.beats for burst in self.particles))


class FeedbackProfile(Settings):
    """Cues for a character, an attack, an action, a weapon or a trap: see feedback.md."""

    description: str = ""
    extends: Annotated[str, name_in("profile")] = ""
    """The profile whose cues come after its own."""
    cues: dict[_Key, CueSettings | None] = Field(default_factory=dict)
    """By moment, or by `moment/name` for the events of one name."""
    placeholder: CueSettings | None = None
    """For a moment that no cue covers."""
