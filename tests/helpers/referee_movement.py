"""These rules of the referee judge where bodies stand, and how and when they step."""

from dataclasses import replace

from tests.helpers.referee_geometry import around, cells

STEP_LENGTHS = {
    "orthogonal": [(0, 1)],
    "diagonal": [(1, 1)],
    "king": [(0, 1), (1, 1)],
    "knight": [(1, 2)],
}
THROWN = ("pushed", "carried", "teleported")
WALKING_ACTIONS = (
    "idle",
    "pursue",
    "investigate",
    "fetch",
    "rest",
    "gather",
    "reposition",
    "dodge",
)


def section_of(song, beat):
    bar = max(beat + song.start_beat, 0) % song.loop_beats // song.beats_per_bar
    return ["verse", *(kind for start, kind in song.sections if start <= bar)][-1]


def flipped(acts, which, percent):
    """Turns an evenly spread share of the acts into rests, or of the rests into acts."""
    result, count = [], 0
    for act in acts:
        count += act == which
        turns = act == which and count * percent // 100 > (count - 1) * percent // 100
        result.append(act != turns)
    return result


class MovementRules:
    def check_places(self, frame):
        player, blocked = frame.player.tile, self.blocked(frame)
        assert player in self.open
        assert player not in self.pits
        assert player not in blocked
        bodies = frame.enemies
        for field in ("tile", "next"):
            taken = {player}
            for body in bodies:
                covered = cells(getattr(body, field), body.size)
                assert not covered & taken, f"beat {frame.beat}: {body} overlaps"
                assert covered <= self.open, f"beat {frame.beat}: {body} is in a wall"
                assert not covered & blocked, f"beat {frame.beat}: {body} is in a door or prop"
                assert not covered & self.pits or self.settings(body).flies
                taken |= covered
        for body in bodies:
            self.check_bounds(frame, body)

    def check_bounds(self, frame, body):
        settings, origin = self.settings(body), self.origins[body.id]
        fence = self.level.boundaries.get(origin.links.boundary)
        inside = fence is not None and all(tile in fence for tile in cells(body.tile, body.size))
        if settings.movement == "stand_ground":
            near = fence is None and body.tile in self.ground(frame, body, origin.tile, settings)
            assert inside or near, f"beat {frame.beat}: {body} is off its ground"
        thrown = any(e.moment in THROWN and e.who == body.id for e in frame.events)
        friend = body.traits.side == "friend"  # It may follow the player.
        if settings.idle == "boundary" and body.awareness == "idle" and not (thrown or friend):
            assert inside or body.id not in self.settled, f"beat {frame.beat}: {body} strayed"
            if inside:
                self.settled.add(body.id)
        else:
            self.settled.discard(body.id)

    def ground(self, frame, body, spawn, settings):
        fixed = {
            thing.tile
            for thing in frame.things
            if thing.blocks and thing.role not in ("barrel", "block")
        }
        returning = {tile for tile, _, return_beat in frame.terrain_changes if return_beat}
        floor = self.open - fixed - (set() if settings.flies else self.pits - returning)
        # One born large may have had to shift its parent's spawn to fit.
        born = body.id >= self.level.first_free_id
        reached = (
            cells((spawn[0] - body.size + 1, spawn[1] - body.size + 1), body.size)
            if born
            else {spawn}
        )
        for _ in range(settings.ground_tiles):
            reached |= {t for r in reached for t in around(r) if cells(t, body.size) <= floor}
        return reached

    def check_steps(self, frame):
        before = {body.id: body for body in self.last.enemies}
        thrown = {event.who for event in frame.events if event.moment in THROWN}
        for body in frame.enemies:
            if body.id in before and body.id not in thrown:
                assert body.tile == before[body.id].next, f"{body} did not land as it had said"
        leaving = {
            tile: body
            for body in frame.awake
            if body.next != body.tile
            for tile in cells(body.tile, body.size)
        }
        halfway = set()
        marking = {mark.by for mark in frame.marks if mark.style != "touch"}
        for body in (body for body in frame.enemies if body.next != body.tile):
            assert self.settings(body).movement != "static" or body.awareness != "alert"
            if body.gait != "walk":
                continue
            self.check_shape(frame, body, halfway)
            assert self.may_step(body, frame.beat + 1, frame.song), f"{body} is off beat"
            assert body.id not in marking, f"{body} walks while it attacks"
            for other in filter(None, map(leaving.get, cells(body.next, body.size))):
                swapped = cells(other.next, other.size) & cells(body.tile, body.size)
                assert other is body or not swapped, f"{body} swaps with {other}"

    def may_step(self, body, beat, song):
        """An action that walks may have a rhythm of its own, or delay its enemy's."""
        own = self.settings(body)
        pattern, offset = own.rhythm, own.offset_beats
        if "rhythm" not in own.model_fields_set:
            pattern = "x" + "." * (own.move_per_beats - 1)
        action = own.actions[body.action]
        if action.type in WALKING_ACTIONS and "rhythm" in action.model_fields_set:
            pattern, offset = action.rhythm, action.offset_beats
        elif action.type in WALKING_ACTIONS:
            offset += action.offset_beats
        effects = self.level.sections.get(section_of(song, beat))
        acts = [pattern[(b - offset) % len(pattern)] == "x" for b in range(beat + 1)]
        statuses = self.statuses_of(body)
        acts = flipped(acts, False, effects.skipped_rests_percent if effects else 0)
        acts = flipped(acts, False, max((s.skipped_rests_percent for s in statuses), default=0))
        acts = flipped(acts, True, max((s.skipped_steps_percent for s in statuses), default=0))
        return acts[beat]

    def check_shape(self, frame, body, halfway):
        """A step has its enemy's shape. A diagonal one cuts no corner, and crosses no other."""
        (x, y), (to_x, to_y) = body.tile, body.next
        lengths = tuple(sorted((abs(to_x - x), abs(to_y - y))))
        assert lengths in STEP_LENGTHS[self.settings(body).steps], f"{body} is out of shape"
        if lengths == (1, 1):
            passed = cells((x, to_y), body.size) | cells((to_x, y), body.size)
            assert passed <= self.open - self.blocked(frame), f"{body} cuts a corner"
            covered = cells((x + to_x, y + to_y), 2 * body.size)  # In half tiles.
            assert not covered & halfway, f"{body} passes through another"
            halfway |= covered

    def check_sections(self, frame):
        """Enemies take their section's settings unless they are in mid-action, and dozers stand."""
        coming = section_of(frame.song, frame.beat + 1)
        for body in frame.awake if self.level.sections and not frame.outcome else ():
            assert body.stance != "dozing" or body.next == body.tile, f"{body} walks in its sleep"
            plain = self.settings(body._replace(traits=replace(body.traits, overlay="")))
            held = [name for name in body.traits.overlay.split() if not name.startswith("phase")]
            if held != ([coming] if coming in plain.overlays else []):
                running = self.settings(body).actions[body.action].type
                assert running not in ("idle", "pursue"), f"{body} missed a {coming}"
        marked = {(m.by, m.in_beats - 1) for m in self.last.marks}  # Perhaps under another song.
        for mark in (m for m in frame.marks if m.style == "trap"):
            effects = self.level.sections.get(section_of(frame.song, frame.beat + mark.in_beats))
            rests = effects and effects.traps_rest
            assert not rests or (mark.by, mark.in_beats) in marked, f"{mark} did not rest"

    def check_escape(self, frame):
        player = frame.player
        if not player.streak or all(mark.tile != player.tile for mark in frame.marks):
            return
        standing = {tile for body in frame.awake for tile in cells(body.tile, body.size)}
        reserved = {tile for body in frame.awake for tile in cells(body.next, body.size)}
        free = (set(around(player.tile)) & self.open) - self.pits - self.blocked(frame) - standing
        assert not free or free - reserved, f"beat {frame.beat}: the last free side was taken"
