"""The inspector and `simulate --explain` use these functions to say why an enemy acts."""

from collections.abc import Iterator, Mapping

from rhythm_dungeon.content.settings.nodes import Setting
from rhythm_dungeon.engine.world.frame import Body
from rhythm_dungeon.engine.world.reasoning import (
    ActionOutcome,
    ActionScore,
    ActionStatus,
    BlockReason,
    ConsiderationScore,
    Mind,
    Obstacle,
    PlaceSearch,
    RefusedStep,
    StepStatus,
)

_HOLD_TEXTS = {
    ActionStatus.CHOSEN: "decided on this beat",
    ActionStatus.BUSY: "busy until it ends",
    ActionStatus.COMMITTED: "committed until it ends",
    ActionStatus.NOT_DUE: "not due to score again",
    ActionStatus.STUNNED: "stunned",
    ActionStatus.NOTHING_TO_DO: "nothing can be done",
}
_OUTCOME_TEXTS = {
    ActionOutcome.STARTED: "started",
    ActionOutcome.KEPT: "kept",
    ActionOutcome.OUTRANKED: "outranked",
    ActionOutcome.NO_WEIGHT: "its weight is 0",
    ActionOutcome.NO_TOKEN: "no attack token is free",
    ActionOutcome.MOVEMENT_TYPE: "its movement type forbids it",
    ActionOutcome.OFF_BEAT: "waits for its rhythm or section",
    ActionOutcome.FUMBLED: "its skill failed",
    ActionOutcome.COULD_NOT_START: "could not start: no place, target or clear line",
}
_OBSTACLE_TEXTS = {
    BlockReason.WALL: "is a wall",
    BlockReason.PIT: "is a pit",
    BlockReason.THING: "is blocked by object {by}",
    BlockReason.OFF_GROUND: "is off its ground",
    BlockReason.PLAYER: "is the player's",
    BlockReason.OCCUPIED: "is held by enemy {by}",
    BlockReason.RESERVED: "is reserved by enemy {by}",
    BlockReason.CROSSING: "is across the step of enemy {by}",
    BlockReason.LAST_FREE_SIDE: "is the player's last free side",
}
_STEP_TEXTS = {
    StepStatus.STEPS: "moves on the next beat",
    StepStatus.HELD: "is held in place",
    StepStatus.NOT_ITS_BEAT: "the next beat is not its beat",
    StepStatus.CONTENT: "asks for no step",
}


def explain_current_action(mind: Mind) -> str:
    """Says why an enemy has its current action, such as "busy until it ends"."""
    return _HOLD_TEXTS[mind.hold]


def explain_option(option: ActionScore) -> str:
    """Says why an action that an enemy scored was, or was not, chosen."""
    if option.veto is not None:
        return f"vetoed by {option.readings[option.veto].name}"
    if option.ready_beat is not None:
        return f"cooling down until beat {option.ready_beat}"
    return _OUTCOME_TEXTS[option.fate]


def explain_blocked_step(refusal: RefusedStep) -> str:
    """Says what blocked each tile that an enemy tried to step to."""
    return "; ".join(map(_obstacle_text, refusal.obstacles)) or "no step leads anywhere better"


def explain_step(mind: Mind) -> str:
    """Says whether an enemy will move on the next beat and, if not, why."""
    if mind.stride is StepStatus.REFUSED and mind.refusal:
        return f"refused: {explain_blocked_step(mind.refusal)}"
    return _STEP_TEXTS[mind.stride]


def explain_search(search: PlaceSearch) -> str:
    """Says how many positions an action scored, and which it chose."""
    chosen = "{},{}".format(*search.chosen) if search.chosen else "none"
    return f"{search.action} scored {len(search.places)} on beat {search.beat}, and chose {chosen}"


def _consideration_text(consideration: ConsiderationScore) -> str:
    """Describes a consideration's input and the curve that turned it into a score."""
    if consideration.score is None:
        return "not asked"
    if consideration.input is None:
        return ""
    curve = " ".join(f"{at}:{score:g}" for at, score in consideration.curve)
    return f"{consideration.subject} = {consideration.input}, curve {curve}"


def beat_lines(beat: int, body: Body, mind: Mind | None) -> Iterator[str]:
    """Yields the lines that explain one enemy on one beat.

    The scores of its actions are listed only on the beat on which it chose between them.
    """
    where = f"beat {beat}: {body.traits.kind} {body.id} at {body.tile[0]},{body.tile[1]}"
    if mind is None:
        yield f"{where}, asleep"
        return
    token = ", holds a token" if mind.token else ""
    yield f"{where}, {mind.state} (awareness {mind.awareness:.0%}){token}"
    yield f"  action  {mind.action or 'none'}: {explain_current_action(mind)}"
    if mind.decision and mind.decision.beat == beat:
        for option in mind.decision.ranked:
            bonus = f", commitment {option.commitment:g}" if option.commitment else ""
            yield (
                f"    {option.score:.4f}  {option.action} "
                f"(weight {option.weight:g}{bonus}): {explain_option(option)}"
            )
            for consideration in option.readings:
                yield from _consideration_lines(consideration, " " * 12)
    if mind.search and mind.search.beat == beat:
        yield f"  places  {explain_search(mind.search)}"
    yield f"  step    {explain_step(mind)}"


def setting_lines(settings: Mapping[str, Setting]) -> Iterator[str]:
    """Yields a line for each setting, with its value and where that was set."""
    for key, setting in settings.items():
        yield f"  {f'{key} = {setting.text}':<56} {setting.source}"


def _consideration_lines(consideration: ConsiderationScore, indent: str) -> Iterator[str]:
    if consideration.score is not None:
        detail = _consideration_text(consideration)
        suffix = f": {detail}" if detail else ""
        yield f"{indent}{consideration.score:.2f}  {consideration.name}{suffix}"
        for part in consideration.parts:
            yield from _consideration_lines(part, f"{indent}      ")


def _obstacle_text(obstacle: Obstacle) -> str:
    x, y = obstacle.tile
    return f"{x},{y} {_OBSTACLE_TEXTS[obstacle.bar].format(by=obstacle.by)}"
