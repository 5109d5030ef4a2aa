"""The referee judges a game from its frames alone. It imports nothing from the game, on purpose."""

from dataclasses import replace
from types import SimpleNamespace

STEP_LENGTHS = {
    "orthogonal": [(0, 1)],
    "diagonal": [(1, 1)],
    "king": [(0, 1), (1, 1)],
    "knight": [(1, 2)],
}
WALKING_ACTIONS = ("idle", "pursue", "investigate", "fetch", "rest", "gather", "reposition", "dodge")


def newcomer(level, spawner, tile, kind):
    """Returns the placement of an enemy that came from a spawner or, without one, a plug-in."""
    variants = dict(each for wave in spawner.waves for each in wave) if spawner else {}
    around = sorted((len(area), id_) for id_, area in level.boundaries.items() if tile in area)
    boundary = (spawner and spawner.links.boundary) or (around[0][1] if around else None)
    links = SimpleNamespace(boundary=boundary, group=spawner and spawner.id)
    return SimpleNamespace(variant=variants.get(kind, ""), tile=tile, links=links)


def section_of(song, beat):
    bar = max(beat + song.start_beat, 0) % song.loop_beats // song.beats_per_bar
    return ["verse", *(kind for start, kind in song.sections if start <= bar)][-1]


def cells(tile, size):
    if size == 1:
        return {tile}
    return {(tile[0] + dx, tile[1] + dy) for dx in range(size) for dy in range(size)}


def flipped(acts, which, percent):
    """Turns an evenly spread share of the acts into rests, or of the rests into acts."""
    result, count = [], 0
    for act in acts:
        count += act == which
        turns = act == which and count * percent // 100 > (count - 1) * percent // 100
        result.append(act != turns)
    return result


def manhattan_distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def around(tile):
    x, y = tile
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


class Referee:
    """Asserts that each frame follows fairly from the one before."""

    def __init__(self, loaded, frame):
        self.level = loaded.level
        self.open = set(loaded.level.terrain.open_tiles)
        self.pits = set(loaded.level.terrain.gaps)
        self.rules = loaded.rules
        self.origins = {placement.id: placement for placement in loaded.level.placements}
        self.settled, self.extra_tokens = set(), {}
        self.last, self.before_last = frame, None
        self.note_spawns(frame)
        self.check_places(frame)

    def settings(self, body):
        """Returns an enemy's definition. A merged enemy has the overrides of its first part."""
        variant = self.origins[body.id].variant
        kind = body.traits.kind
        plain = self.rules.enemies[f"{kind}({variant})" if variant else kind]
        return plain.overlays[body.traits.overlay] if body.traits.overlay else plain

    def note_spawns(self, frame):
        for event in frame.events:
            if event.moment == "merge":
                self.origins.setdefault(event.by, self.origins[event.who])
            elif event.moment == "appear":
                self.origins[event.who] = self.origins.get(event.by) or newcomer(
                    self.level,
                    self.level.spawners.get(event.by),
                    event.tile,
                    self.kind_of(frame, event.who),
                )

    def kind_of(self, frame, id_):
        return next((body.traits.kind for body in frame.enemies if body.id == id_), None)

    def judge(self, frame):
        self.note_spawns(frame)
        self.check_places(frame)
        self.check_steps(frame)
        self.check_sections(frame)
        self.check_harm(frame)
        self.check_signs(frame)
        self.check_poise(frame)
        self.check_escape(frame)
        self.check_tokens(frame)
        self.check_statuses(frame)
        self.check_sides(frame)
        self.check_player_stats(frame)
        self.check_sight(frame)
        self.last, self.before_last = frame, self.last

    def blocked(self, frame):
        return {thing.tile for thing in frame.things if thing.blocks}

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
        thrown = any(event.moment == "pushed" and event.who == body.id for event in frame.events)
        friend = body.traits.side == "friend"  # It may follow the player.
        if settings.idle == "boundary" and body.awareness == "idle" and not (thrown or friend):
            assert inside or body.id not in self.settled, f"beat {frame.beat}: {body} strayed"
            if inside:
                self.settled.add(body.id)
        else:
            self.settled.discard(body.id)

    def ground(self, frame, body, spawn, settings):
        fixed = {thing.tile for thing in frame.things if thing.blocks and thing.role != "barrel"}
        floor = self.open - fixed - (set() if settings.flies else self.pits)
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
        thrown = {event.who for event in frame.events if event.moment == "pushed"}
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

    def statuses_of(self, fighter):
        return [self.rules.statuses[status.name] for status in fighter.statuses]

    def stopped(self, frame):
        """Returns those whose blows are called off, as they are felled, held or change sides."""
        ids = {e.who for e in frame.events if e.moment in ("died", "pushed", "staggered")}
        for event in (e for e in frame.events if e.moment in ("status", "status_ended")):
            status = self.rules.statuses[event.name]
            if status.team or (event.moment == "status" and (status.holds or status.dazes)):
                ids.add(event.who)
        return ids - {0}

    def check_statuses(self, frame):
        """Statuses end on time, a held enemy does nothing, and a held hero only struggles."""
        for fighter in (frame.player, *frame.enemies):
            names = [status.name for status in fighter.statuses]
            assert len(set(names)) == len(names), f"beat {frame.beat}: {names} has a repeat"
            for status in fighter.statuses:
                late = status.until_beat is not None and status.until_beat <= frame.beat
                assert frame.outcome or not late, f"beat {frame.beat}: {status} has outstayed"
        for body in frame.awake if not frame.outcome else ():
            if any(status.holds for status in self.statuses_of(body)):
                idle = body.next == body.tile and body.action is None and not body.poised
                assert idle, f"beat {frame.beat}: {body} acts while it is held"
                assert all(mark.by != body.id for mark in frame.marks), f"{body} marks while held"
        if self.last.player.struggles_left:
            moves = ("step", "dodge", "strike", "heavy_strike", "guard", "use")
            made = {event.moment for event in frame.events if event.who == 0}
            assert frame.player.weapon == self.last.player.weapon, "it threw its weapon held"
            assert "jump" in made or made.isdisjoint(moves), f"beat {frame.beat}: it moved held"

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

    def check_harm(self, frame):
        mine = [event for event in frame.events if event.who == 0]
        moves = [event.tile for event in mine if event.moment in ("step", "dodge", "jump")]
        stood = moves[-1] if moves else self.last.player.tile
        stopped = self.stopped(frame)
        due = [m for m in self.last.marks if m.tile == stood and m.in_beats == 1]
        moments = {event.moment for event in mine}
        if moments & {"hurt", "absorbed"}:
            assert due, f"beat {frame.beat}: hurt on a tile without a mark"
        elif frame.outcome != "won":
            harmful = [
                m for m in due if m.by not in stopped and (m.unblockable or "guard" not in moments)
            ]
            harmful = [m for m in harmful if m.by not in self.intercepted(frame, stood)]
            assert not harmful, f"beat {frame.beat}: {harmful} did not hurt"
        assert frame.beat > 4 or all(event.moment != "trap" for event in frame.events)
        bodies = {body.id: body for body in frame.enemies}
        for mark in frame.marks:
            self.check_owner(frame, mark, bodies.get(mark.by))

    def has_two_beat_signs(self, *frames):
        return all(
            f and self.rules.difficulties[f.difficulty].min_warning_beats > 1 for f in frames
        )

    def check_signs(self, frame):
        """Each blow showed two frames before it fell: by a mark on its tile, or a poised owner."""
        last, first = self.last, self.before_last
        if not self.has_two_beat_signs(last, frame):
            return
        signed = {(m.by, m.tile) for m in last.marks if m.in_beats == 2}
        shot_at = {m.tile for m in last.marks if m.in_beats == 2 and m.style in ("shot", "area")}
        poised = {body.id for body in last.awake if body.poised}
        flying = {missile.id for missile in frame.missiles}
        bodies = {body.id: body for body in frame.awake}
        for mark in (m for m in frame.marks if m.in_beats == 1 and m.by not in poised):
            # A shot's marks pass from its shooter to the shot itself as it leaves.
            shown = (mark.by, mark.tile) in signed or (mark.by in flying and mark.tile in shot_at)
            spares = mark.tile != frame.player.tile and self.follows_with_a_gap(bodies.get(mark.by))
            assert shown or spares, f"beat {frame.beat}: {mark} had no sign two beats ahead"
        if self.has_two_beat_signs(first) and first.player.tile == last.player.tile:
            mine = [event for event in frame.events if event.who == 0]
            for wound in (e for e in mine if e.moment in ("hurt", "absorbed")):
                marked = any((m.tile, m.in_beats) == (wound.tile, 2) for m in first.marks)
                posed = any(body.poised and body.id == wound.by for body in first.awake)
                assert marked or posed or wound.tile != last.player.tile, f"{wound} had no sign"

    def follows_with_a_gap(self, body):
        """Tells whether an enemy may be moving a hush, whose one safe tile follows the player."""
        action = body and self.settings(body).actions.get(body.action)
        attacks = [action.attack] if action and action.type == "attack" else []
        for attack in attacks:
            attacks += attack.follow_ups
        return any(attack.type == "hush" and attack.tracking for attack in attacks)

    def check_poise(self, frame):
        """A poised enemy has an arrow, and strikes on arrival at a player who has stayed."""
        for body in (body for body in frame.awake if body.poised):
            assert body.next != body.tile, f"{body} is poised without an arrow"
            assert body.gait != "teleport"
            assert body.target == 0, f"{body} is poised, but not at the player"
            assert self.has_two_beat_signs(frame)
        if frame.outcome or frame.player.tile != self.last.player.tile:
            return
        stopped = self.stopped(frame)
        teams = {(body.id, body.traits.team) for body in frame.awake}
        stopped |= {body.id for body in self.last.awake if (body.id, body.traits.team) not in teams}
        wound_up = {e.who for e in frame.events if e.moment == "windup" and e.amount == 1}
        for body in (body for body in self.last.awake if body.poised and body.id not in stopped):
            kept = body.id in wound_up or self.may_break_poise(frame, body)
            assert kept, f"beat {frame.beat}: {body} did not strike on arrival"

    def may_break_poise(self, frame, body):
        """A blow that no guard stops is held back if other marks leave no way to step clear."""
        attacks = (action.own_attack for action in self.settings(body).actions.values())
        unblockable = any(attack and attack.unblockable for attack in attacks)
        changed = frame.difficulty != self.last.difficulty
        return changed or (unblockable and any(mark.by != body.id for mark in frame.marks))

    def intercepted(self, frame, stood):
        """Returns the owners of shots that hit an enemy on their way to the player's tile."""
        impacts = {event.tile for event in frame.events if event.moment == "impact"}
        bodies = {t for body in self.last.enemies for t in cells(body.next, body.size)}
        bodies |= {event.tile for event in frame.events if event.moment == "pushed" and event.who}
        flying = [mark for mark in self.last.marks if mark.style == "shot" and mark.in_beats == 1]
        return {
            mark.by
            for place, mark in enumerate(flying)
            if mark.tile in impacts & bodies
            and any((later.by, later.tile) == (mark.by, stood) for later in flying[place + 1 :])
        }

    def check_owner(self, frame, mark, owner):
        """A mark belongs to an enemy in the middle of an action, a shot, a blast or a trap."""
        if owner is None:
            traps = {(trap.id, trap.tile) for trap in frame.traps if trap.stage != "rest"}
            assert (mark.style == "trap") == ((mark.by, mark.tile) in traps), f"{mark} and its trap"
            assert mark.style in ("blast", "trap", "effect") or mark.by in {
                missile.id for missile in frame.missiles
            }
            assert mark.by not in self.origins, f"{mark} has outlived its owner"
        elif mark.style != "touch":
            assert self.settings(owner).actions[owner.action].type in ("attack", "perform")

    def check_tokens(self, frame):
        attackers = {}
        for body in frame.awake:
            action = self.settings(body).actions.get(body.action)
            takes_token = action is not None and action.type == "attack" and action.attack.token
            assert takes_token == (body.id in frame.tokens), f"{body} and its token"
            if takes_token:
                group = self.origins[body.id].links.group
                attackers.setdefault((group, body.target), []).append(body.id)
        assert len(frame.tokens) == sum(map(len, attackers.values())), "a token has no owner"
        extra = self.rules.difficulties[frame.difficulty].extra_attackers
        for body in frame.awake:
            if own := self.settings(body).difficulty:
                group = self.origins[body.id].links.group
                more = self.rules.difficulties[own].extra_attackers
                self.extra_tokens[group] = max(more, self.extra_tokens.get(group, 0))
        for (group, _), ids in attackers.items():
            tokens = self.level.groups.get(group, self.rules.combat).max_attackers
            tokens += max(extra, self.extra_tokens.get(group, 0))
            assert len(ids) <= tokens, f"beat {frame.beat}: {ids} attack with {tokens} tokens"

    def check_sides(self, frame):
        """Friends and the player never fight. A blast hurts all, and an effect whom it names."""
        now = {body.id for body in frame.enemies if body.traits.side == "friend"}
        friends = now & {body.id for body in self.last.enemies if body.traits.side == "friend"}
        blasts = any(mark.style == "blast" for mark in self.last.marks)
        for event in frame.events:
            struck = event.moment == "hurt" and event.who in friends and event.by == 0
            by_effect = event.name not in (None, "bubble", "tornado")
            assert not struck or blasts or by_effect, f"beat {frame.beat}: the player hurt a friend"
        for body in (body for body in frame.awake if body.id in friends):
            assert body.awareness != "alert" or body.target != 0, f"{body} is after the player"
            own = {mark.style for mark in frame.marks if mark.by == body.id}
            assert own <= {"blast"}, f"beat {frame.beat}: {body} threatens the player"

    def check_player_stats(self, frame):
        player = frame.player
        signs = {"coin": 1, "buy": -1, "reroll": -1, "bargain": -1, "spend": -1}
        gained = sum(signs[e.moment] * e.amount for e in frame.events if e.moment in signs)
        assert player.gold == self.last.player.gold + gained >= 0, "gold without an event"
        assert 0 <= player.health <= player.full_health
        assert 0 <= player.armour <= player.full_armour
        assert 0 <= player.guard_points <= player.full_guard_points
        assert len(set(player.offer)) == len(player.offer) <= 3
        for skill in (*player.skills, *player.offer):
            assert (*player.skills, *player.offer).count(skill) <= self.rules.skills[skill].ranks

    def check_sight(self, frame):
        sight = frame.sight
        assert (sight is not None) == self.level.dark
        if sight is None:
            return
        assert frame.player.tile in sight.visible
        assert not sight.visible - sight.seen
        assert not self.last.sight.seen - sight.seen, "a tile was forgotten"
        threats = {m.by for m in frame.marks if m.style != "touch" or m.tile == frame.player.tile}
        for body in frame.enemies:
            if body.id in threats or body.awareness == "alert" or body.tile in sight.visible:
                assert body.id in sight.shown, f"beat {frame.beat}: {body} is not shown"

    def check_escape(self, frame):
        player = frame.player
        if not player.streak or all(mark.tile != player.tile for mark in frame.marks):
            return
        standing = {tile for body in frame.awake for tile in cells(body.tile, body.size)}
        reserved = {tile for body in frame.awake for tile in cells(body.next, body.size)}
        free = (set(around(player.tile)) & self.open) - self.pits - self.blocked(frame) - standing
        assert not free or free - reserved, f"beat {frame.beat}: the last free side was taken"
