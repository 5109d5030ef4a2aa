"""These rules of the referee judge marks, harm, statuses, attack tokens and sides."""

from tests.helpers.referee_geometry import cells


class CombatRules:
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
            assert mark.style in ("blast", "trap", "effect", "fall") or mark.by in {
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
