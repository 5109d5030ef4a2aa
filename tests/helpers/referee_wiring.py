"""These rules of the referee judge levers, plates, gates and the signals between them."""

from collections import Counter

from tests.helpers.referee_geometry import cells

MAX_CHANGES_A_BEAT = 4


class WiringRules:
    def check_wiring(self, frame):
        if not self.level.wiring.nodes or frame.outcome:
            return
        self.sources_on[frame.beat] = {i for i, each in frame.signals.sources.items() if each.on}
        self.check_switches(frame)
        self.check_gates(frame)
        self.check_stopped_traps(frame)
        self.check_signals_end(frame)

    def standing(self, frame, flyers=True):
        """Returns the tiles that have a body or a block on them."""
        tiles = {frame.player.tile} | {
            t.tile for t in frame.things if t.role == "block" and t.blocks
        }
        for body in frame.enemies:
            if flyers or not self.settings(body).flies:
                tiles |= cells(body.tile, body.size)
        return tiles

    def came_or_went(self, frame):
        """Tells whether a body may have come or gone after the signals of the beat had settled."""
        late = ("appear", "merge", "reset", "died", "pushed", "block_returned")
        return any(event.moment in late for event in frame.events)

    def check_switches(self, frame):
        """A lever or a plate looks as it signals, and a plain plate is down while it has weight."""
        for thing in (each for each in frame.things if each.role in ("lever", "plate")):
            node = self.level.wiring.nodes[thing.id]
            assert thing.opened == (thing.id in self.sources_on[frame.beat]), f"{thing} misleads"
            if thing.role == "plate" and not (node.once or self.came_or_went(frame)):
                solid = thing.tile in self.blocked(frame) - self.gate_tiles(frame)
                pressed = solid or thing.tile in self.standing(frame, flyers=False)
                lingers = node.for_beats and not pressed
                assert thing.opened == pressed or lingers, f"beat {frame.beat}: {thing} is wrong"

    def gate_tiles(self, frame):
        return {thing.tile for thing in frame.things if thing.role == "gate"}

    def check_gates(self, frame):
        """A gate moves as one, follows its sources, and waits for whatever is in it."""
        standing = self.standing(frame)
        for gate in self.level.wiring.of("gate"):
            parts = [thing for thing in frame.things if thing.id == gate.id]
            if not parts:  # It is in a secret room.
                continue
            (opened,) = {part.opened for part in parts}
            occupied = any(part.tile in standing for part in parts)
            assert opened or not occupied, f"beat {frame.beat}: gate {gate.id} shut on something"
            signalled = self.should_be_signalled(frame, gate)
            if signalled is None:
                continue
            if signalled != gate.reversed:
                assert opened, f"beat {frame.beat}: gate {gate.id} should be open"
            elif not (occupied or self.came_or_went(frame)):
                assert not opened, f"beat {frame.beat}: gate {gate.id} should be shut"

    def should_be_signalled(self, frame, target):
        """Works out a target's signal from its sources' past, or returns None if it cannot."""
        arrived = []
        for source in (self.level.wiring.nodes[id_] for id_ in target.sources):
            beat = frame.beat - source.delay_beats
            if beat >= 0 and beat not in self.sources_on:
                return None
            arrived.append(source.id in self.sources_on.get(beat, ()))
        overdue = any(pulse.due_beat <= frame.beat for pulse in frame.signals.pulses)
        if overdue or target.id in frame.signals.direct:
            return None
        return bool(arrived) and (all if target.needs_all else any)(arrived)

    def check_stopped_traps(self, frame):
        """A trap that is stopped marks nothing new. What it has marked still falls."""
        marked = {(m.by, m.tile, m.in_beats - 1) for m in self.last.marks}
        for mark in (m for m in frame.marks if m.style == "trap"):
            trap = self.level.wiring.nodes.get(mark.by)
            if trap and (trap.id in frame.signals.signalled) != trap.reversed:
                assert (mark.by, mark.tile, mark.in_beats) in marked, f"{mark} is of a stopped trap"

    def check_signals_end(self, frame):
        """No loop of signals spins within a beat, or leaves a backlog for the next."""
        changes = Counter(event.who for event in frame.events if event.moment == "signal")
        assert max(changes.values(), default=0) <= MAX_CHANGES_A_BEAT, f"a loop spins: {changes}"
        assert all(pulse.due_beat >= frame.beat for pulse in frame.signals.pulses)
