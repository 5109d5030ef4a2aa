"""These types hold the state of a level's signals. A frame shares them with the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rhythm_dungeon.engine.definitions.wiring import Wiring


@dataclass(frozen=True, slots=True)
class Source:
    """This is the state of one source of a signal."""

    on: bool = False
    sent_beat: int | None = None
    """It last came on or went off on this beat."""
    off_beat: int | None = None
    """Its `for_beats` run out at the end of this beat."""
    held: bool = False
    """What it watches for, such as a body on a plate, was so when signals last settled."""
    arrived: bool = False
    """Its targets have its signal. This follows `on`, as late as its `delay_beats`."""


@dataclass(frozen=True, slots=True)
class Pulse:
    """A pulse is a signal that is coming on or going off, and has yet to reach its targets."""

    due_beat: int
    id: int
    on: bool
    direct: bool = False
    """Data or a plug-in sent a direct pulse by name, and its id is the target's."""


@dataclass(frozen=True, slots=True)
class Signals:
    """This is the state of all of a level's signals. A change replaces it, and never edits it."""

    sources: Mapping[int, Source] = field(default_factory=dict)
    pulses: tuple[Pulse, ...] = ()
    direct: tuple[int, ...] = ()
    """Data or a plug-in holds these targets signalled."""
    signalled: Mapping[int, int] = field(default_factory=dict)
    """This maps each target that is signalled now to the beat on which that began."""

    def source(self, id_: int) -> Source:
        return self.sources.get(id_, _NEVER_SENT)

    def is_active(self, wiring: Wiring, id_: int) -> bool:
        """Says whether a trap, light or conveyor is running, or a gate is meant to be shut."""
        node = wiring.nodes.get(id_)
        return node is None or (id_ in self.signalled) == node.reversed

    def beats_left(self, id_: int, beat: int) -> int:
        """Returns how many more beats a source with `for_beats` stays on after `beat`, or 0."""
        off_beat = self.source(id_).off_beat
        return 0 if off_beat is None else off_beat - beat


_NEVER_SENT = Source()
