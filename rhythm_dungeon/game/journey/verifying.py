"""Plays a recording's inputs again, and finds where the game no longer goes as it went."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rhythm_dungeon.content.library import Library
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.kit import kit_of
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.journey.recording import Entry, Leg, Recording
from rhythm_dungeon.game.run import Run


@dataclass(frozen=True)
class Divergence:
    floor: int
    title: str
    beat: int
    difference: str

    def __str__(self) -> str:
        return (
            f"diverges on beat {self.beat} of floor {self.floor} ({self.title}): {self.difference}"
        )


def first_divergence(recording: Recording, library: Library) -> Divergence | None:
    run = None
    for floor, leg in enumerate(recording.legs, recording.terms.first_floor):
        beat = 0
        try:
            carried = replace(leg, kit=kit_of(run.world)) if run else leg
            run = carried.begun(library, recording.terms)
            played = _played_again(leg, run)
            for recorded, frame in zip(leg.frames(), played, strict=False):
                if difference := _difference(recorded, frame):
                    return Divergence(floor, leg.title, beat, difference)
                beat += 1
            for _ in played:  # A film may end before its floor does.
                beat += 1
        except InputError as error:
            return Divergence(floor, leg.title, beat, error.problems[0])
    return None


def _played_again(leg: Leg, run: Run) -> Iterator[Frame]:
    orders: dict[int, list[Entry]] = defaultdict(list)
    for entry in leg.orders:
        orders[entry.beat].append(entry)
    yield run.frame
    for beat, command in enumerate(leg.commands, 1):
        if run.frame.outcome is None:
            for entry in orders[beat]:
                entry.give_to(run)
            yield run.step(command)


def _difference(recorded: Frame, frame: Frame) -> str | None:
    then, now = _facts(recorded), _facts(frame)
    name = next((name for name in then | now if then.get(name) != now.get(name)), None)
    return name and f"{name} was {then.get(name, 'absent')}, and is now {now.get(name, 'absent')}"


def _facts(frame: Frame) -> dict[str, object]:
    """What matters to play. Anything else may be drawn differently without being a change."""
    player = frame.player
    facts: dict[str, object] = {"the outcome": frame.outcome or "open"}
    for name in ("tile", "health", "gold", "score", "weapon", "items", "skills", "offer"):
        facts[f"the hero's {name}"] = getattr(player, name)
    for body in frame.enemies:
        for name in ("tile", "next", "health", "awareness", "action"):
            facts[f"the {name} of {body.traits.kind} {body.id}"] = getattr(body, name)
    return facts | {"the danger": frame.danger}
