"""An enemy's reasoning in words, for the inspector and for `simulate --explain`."""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.engine.world.reasoning import (
    Bar,
    Fate,
    Hold,
    Mind,
    Obstacle,
    Option,
    Reading,
    Refusal,
    Stride,
)

_HOLDS = {
    Hold.CHOSEN: "decided on this beat",
    Hold.BUSY: "busy until it ends",
    Hold.COMMITTED: "committed until it ends",
    Hold.NOT_DUE: "not due to score again",
    Hold.STUNNED: "stunned",
    Hold.NOTHING_TO_DO: "nothing can be done",
}
_FATES = {
    Fate.STARTED: "started",
    Fate.KEPT: "kept",
    Fate.OUTRANKED: "outranked",
    Fate.NO_WEIGHT: "its weight is 0",
    Fate.NO_TOKEN: "no attack token is free",
    Fate.MOVEMENT_TYPE: "its movement type forbids it",
    Fate.FUMBLED: "its skill failed",
    Fate.COULD_NOT_START: "could not start: no place, target or clear line",
}
_BARS = {
    Bar.WALL: "is a wall",
    Bar.PIT: "is a pit",
    Bar.THING: "is blocked by object {by}",
    Bar.OFF_GROUND: "is off its ground",
    Bar.PLAYER: "is the player's",
    Bar.OCCUPIED: "is held by enemy {by}",
    Bar.RESERVED: "is reserved by enemy {by}",
    Bar.LAST_FREE_SIDE: "is the player's last free side",
}
_STRIDES = {
    Stride.STEPS: "moves on the next beat",
    Stride.HELD: "is held in place",
    Stride.NOT_ITS_BEAT: "the next beat is not its beat",
    Stride.CONTENT: "asks for no step",
}


def why_held(mind: Mind) -> str:
    return _HOLDS[mind.hold]


def why(option: Option) -> str:
    """What became of an action."""
    if option.veto is not None:
        return f"vetoed by {option.readings[option.veto].name}"
    if option.ready_beat is not None:
        return f"cooling down until beat {option.ready_beat}"
    return _FATES[option.fate]


def why_refused(refusal: Refusal) -> str:
    return "; ".join(map(_barred, refusal.obstacles)) or "no step leads anywhere better"


def stride_text(mind: Mind) -> str:
    if mind.stride is Stride.REFUSED and mind.refusal:
        return f"refused: {why_refused(mind.refusal)}"
    return _STRIDES[mind.stride]


def reading_text(reading: Reading) -> str:
    """Its input and its curve."""
    if reading.score is None:
        return "not asked"
    if reading.input is None:
        return ""
    curve = " ".join(f"{at}:{score:g}" for at, score in reading.curve)
    return f"{reading.subject} = {reading.input}, curve {curve}"


def beat_lines(beat: int, body: Body, mind: Mind | None) -> Iterator[str]:
    """A decision is spelt out only on the beat on which it was made."""
    where = f"beat {beat}: {body.traits.kind} {body.id} at {body.tile[0]},{body.tile[1]}"
    if mind is None:
        yield f"{where}, asleep"
        return
    token = ", holds a token" if mind.token else ""
    yield f"{where}, {mind.state} (awareness {mind.awareness:.0%}){token}"
    yield f"  action  {mind.action or 'none'}: {why_held(mind)}"
    if mind.decision and mind.decision.beat == beat:
        for option in mind.decision.ranked:
            bonus = f", commitment {option.commitment:g}" if option.commitment else ""
            yield (
                f"    {option.score:.4f}  {option.action} "
                f"(weight {option.weight:g}{bonus}): {why(option)}"
            )
            for reading in option.readings:
                yield from _reading_lines(reading, " " * 12)
    yield f"  step    {stride_text(mind)}"


def setting_lines(settings: Mapping[str, Setting]) -> Iterator[str]:
    for key, setting in settings.items():
        yield f"  {f'{key} = {setting.text}':<56} {setting.source}"


def _reading_lines(reading: Reading, indent: str) -> Iterator[str]:
    if reading.score is not None:
        detail = reading_text(reading)
        yield f"{indent}{reading.score:.2f}  {reading.name}{': ' if detail else ''}{detail}"
        for part in reading.parts:
            yield from _reading_lines(part, f"{indent}      ")


def _barred(obstacle: Obstacle) -> str:
    return f"{obstacle.tile[0]},{obstacle.tile[1]} {_BARS[obstacle.bar].format(by=obstacle.by)}"
