"""These are the referee's rules for terrain. Like the referee, they import nothing of the game."""

OFFSETS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SEALED = "sealed room"


class TerrainReferee:
    """Works out the terrain from each frame's changes, and asserts that it changes fairly."""

    def __init__(self, loaded, frame):
        self.level, self.definitions = loaded.level, dict(loaded.rules.terrain)
        self.definitions[SEALED] = self.definitions["wall"]
        terrain = loaded.level.terrain
        self.drawn_open, self.drawn_pits = set(terrain.open_tiles), set(terrain.gaps)
        self.drawn = {name: set(area) for name, area in terrain.areas.items() if name != "wall"}
        self.walls, self.changes = terrain.areas["wall"], None
        self.follow(frame)

    def kinds(self, frame, tile):
        changed = next((kinds for at, kinds, _ in frame.terrain_changes if at == tile), None)
        drawn = [name for name, tiles in self.drawn.items() if tile in tiles]
        return set(drawn + ["wall"] * (tile in self.walls) if changed is None else changed)

    def has(self, frame, tile, setting):
        return any(getattr(self.definitions[name], setting) for name in self.kinds(frame, tile))

    def follow(self, frame):
        """Brings `open` and `pits` up to date with a frame."""
        if frame.terrain_changes == self.changes:
            return
        self.changes = frame.terrain_changes
        self.open, self.pits = set(self.drawn_open), set(self.drawn_pits)
        for tile, names, _ in self.changes:
            kinds = [self.definitions[name] for name in names]
            is_open = all(kind.walkable or kind.flyable for kind in kinds)
            is_pit = is_open and not all(kind.walkable for kind in kinds)
            (self.open.add if is_open else self.open.discard)(tile)
            (self.pits.add if is_pit else self.pits.discard)(tile)

    def judge(self, last, frame):
        self.follow(frame)
        if frame.terrain_changes or last.terrain_changes:
            self.check_changes(last, frame)
            self.check_secrets(frame)
        if self.drawn:
            self.check_slides(last, frame)

    def check_changes(self, last, frame):
        """Floor goes only where it was marked, and comes back. A wall breaks for a reason."""
        due = {mark.tile for mark in last.marks if mark.style == "fall" and mark.in_beats == 1}
        gone = {tile: beat for tile, _, beat in last.terrain_changes if beat}
        for tile, _, return_beat in frame.terrain_changes:
            if return_beat is not None:
                assert return_beat > frame.beat, f"beat {frame.beat}: {tile} has not come back"
                assert tile in due or gone.get(tile) == return_beat, f"{tile} went unmarked"
        moments = {event.moment for event in frame.events}
        for tile, _, _ in set(frame.terrain_changes) - set(last.terrain_changes):
            if self.has(last, tile, "breakable") and not self.has(frame, tile, "breakable"):
                assert moments & {"heavy_strike", "blast", "signal"}, f"{tile} broke by itself"

    def check_secrets(self, frame):
        """A sealed room shows nothing, and never lies open to the floor that is known."""
        sealed = {tile for tile, kinds, _ in frame.terrain_changes if SEALED in kinds}
        shown = (*frame.things, *frame.enemies, *frame.traps, *frame.marks)
        assert sealed.isdisjoint(each.tile for each in shown), f"beat {frame.beat}: a secret shows"
        x, y = frame.player.tile
        assert sealed.isdisjoint((x + dx, y + dy) for dx, dy in OFFSETS.values()), "still sealed"

    def check_slides(self, last, frame):
        """Only what a frame showed sliding slides, by one tile and from ground that slides."""
        for event in (event for event in frame.events if event.moment == "slid"):
            assert event.who in dict(last.slides), f"beat {frame.beat}: {event} was not shown"
            assert self.has(last, event.tile, "slides"), f"{event} is not on ice"
            dx, dy = OFFSETS[dict(last.slides)[event.who]]
            ends = {e.tile for e in frame.events if (e.moment, e.who) == ("carried", event.who)}
            assert (event.tile[0] + dx, event.tile[1] + dy) in ends, f"{event} went astray"
