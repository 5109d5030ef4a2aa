"""Hearts, gear, the score, the boss bar, the beat bar and what a sign says."""

from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.gear import Ability
from rhythm_dungeon.engine.definitions.level import Level, Role, Thing
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.game.conductor import ON_BEAT_SECONDS
from rhythm_dungeon.rhythm.timing import Timing
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.art import ART_PIXELS, Art
from rhythm_dungeon.ui.drawing.canvas import Canvas
from rhythm_dungeon.ui.drawing.palette import faded
from rhythm_dungeon.ui.play.scenery import item_picture

_MOST_HEARTS = 6
_MOST_ITEMS = 5
_BEATS_ON_BAR = 3
_BEAT_PIXELS = 36
_VERDICT_BEATS = 1.4
_BOSS_STEPS = 18
_READING_STEPS = 3
_LINGERING_STEPS = 7
_MOST_SIGN_LETTERS = 300
_GROOVE_COLOURS = (palette.MIST, palette.GREEN, palette.CYAN, palette.PINK)


class Hud:
    """Laid out in the art's pixels, at the largest whole zoom that fits the window."""

    def __init__(self, canvas: Canvas, art: Art, level: Level) -> None:
        self._canvas = canvas
        self._art = art
        self._signs = [thing for thing in level.things if thing.role is Role.SIGN and thing.text]
        self._reading: Thing | None = None
        self._width = self._height = 0
        self.zoom = self.text_zoom = 1

    def fit(self, window_size: tuple[int, int]) -> None:
        self._width, self._height = window_size
        self.zoom = max(1, min(self._width // 320, self._height // 230))
        self.text_zoom = max(1, min(self._width // 420, self._height // 230))

    def status(self, health: int, player: Player) -> None:
        zoom, text, shade = self.zoom, self._canvas.text, faded(palette.NIGHT, 0.7)
        self._canvas.fill((0, 0, 92 * zoom, 52 * zoom), shade)
        self._canvas.fill((self._width - 56 * zoom, 0, 56 * zoom, 32 * zoom), shade)
        if player.full_health <= _MOST_HEARTS:
            for heart in range(player.full_health):
                name = "signals/heart_full" if heart < health else "signals/heart_empty"
                self._icon(name, (11 + 14 * heart) * zoom, 11 * zoom)
        else:
            self._icon("signals/heart_full", 11 * zoom, 11 * zoom)
            text.write(f"{health}/{player.full_health}", (22 * zoom, 3 * zoom), zoom, anchor=0)
        self._gear(player)
        right = self._width - 6 * zoom
        colour = _GROOVE_COLOURS[min(player.multiplier, len(_GROOVE_COLOURS)) - 1]
        text.write(str(player.score), (right, 3 * zoom), zoom, palette.GOLD, anchor=1)
        text.write(
            f"Groove x{player.multiplier}", (right, 17 * zoom), self.text_zoom, colour, anchor=1
        )

    def boss_bar(self, frame: Frame) -> bool:
        """Returns whether there is one. It takes the place of a sign."""
        bosses = (body for body in frame.awake if body.traits.boss and body.awareness == "alert")
        boss = next(
            (b for b in bosses if steps_to(b.tile, b.size, frame.player.tile) <= _BOSS_STEPS), None
        )
        if boss is None:
            return False
        zoom, width = self.zoom, min(120 * self.zoom, self._width - 200 * self.zoom)
        left, top = (self._width - width) / 2, 14 * zoom
        self._canvas.fill((left - zoom, top - zoom, width + 2 * zoom, 7 * zoom), palette.INK)
        self._canvas.fill((left, top, width, 5 * zoom), palette.STONE)
        colour = palette.RED if boss.phase == 1 else palette.ORANGE
        self._canvas.fill((left, top, width * boss.health / boss.full_health, 5 * zoom), colour)
        name = boss.traits.kind.replace("_", " ").title()
        self._canvas.text.write(name, (self._width / 2, 3 * zoom), self._small_zoom, palette.CREAM)
        return True

    def trial_keys(self, frame: Frame, zones: int) -> None:
        god = "on" if frame.god else "off"
        lines = (f"1-{min(zones, 9)}: zones", f"F3: god mode {god}", f"F4: {frame.difficulty}")
        width, height = 80 * self._small_zoom + 8 * self.zoom, 52 * self._small_zoom
        self._canvas.fill((0, self._height - height, width, height), faded(palette.NIGHT, 0.7))
        for row, line in enumerate(lines):
            at = (4 * self.zoom, self._height - (4 - row) * 12 * self._small_zoom)
            self._canvas.text.write(line, at, self._small_zoom, palette.MIST, anchor=0)

    def beat_bar(self, music_beat: float) -> None:
        """Ticks slide in from both sides, and meet in the middle on the beat."""
        zoom, middle, y = self.zoom, self._width / 2, self._bar_y
        half = (_BEATS_ON_BAR * _BEAT_PIXELS + 6) * zoom
        self._canvas.fill(
            (middle - half, y - 9 * zoom, 2 * half, 18 * zoom), faded(palette.INK, 0.9)
        )
        phase = music_beat % 1
        for coming in range(1, _BEATS_ON_BAR + 1):
            beats = coming - phase
            colour = faded(palette.WHITE, _BEATS_ON_BAR - beats)
            for side in (-1, 1):
                self._icon("signals/tick", middle + side * beats * _BEAT_PIXELS * zoom, y, colour)
        self._icon("signals/beat", middle, y, progress=0.5 if phase < 0.25 else 0)

    def verdict(self, timing: Timing, position: float) -> None:
        """Early shows left of the middle and late right of it, in words as well as colour."""
        age = position - (timing.beat + timing.error_beats)
        if age >= _VERDICT_BEATS:
            return
        words, colour = "On beat", palette.GREEN
        if abs(timing.error_seconds) > ON_BEAT_SECONDS:
            early = timing.error_seconds < 0
            words, colour = ("Early", palette.CYAN) if early else ("Late", palette.ORANGE)
        zoom, colour = self.zoom, faded(colour, 2 * (_VERDICT_BEATS - age))
        x = self._width / 2 + timing.error_beats * 2 * _BEAT_PIXELS * zoom
        self._canvas.fill((x - zoom, self._bar_y - 12 * zoom, 2 * zoom, 3 * zoom), colour)
        top = self._bar_y - 13 * zoom - self._canvas.text.measure(words, self.text_zoom)[1]
        self._canvas.text.write(words, (x, top), self.text_zoom, colour)

    def count_in(self, beats: int) -> None:
        at = (self._width / 2, self._height / 2 - 52 * self.zoom)
        self._canvas.text.write(str(beats), at, 2 * self.zoom, palette.CREAM)

    def sign(self, player: Player) -> None:
        """A sign stays up for some steps, as a player on the beat cannot stop to read it."""

        def steps(sign: Thing) -> int:
            return steps_to(sign.tile, 1, player.tile)

        nearest = min(self._signs, key=steps, default=None)
        if nearest and steps(nearest) <= _READING_STEPS:
            self._reading = nearest
        if self._reading and steps(self._reading) <= _LINGERING_STEPS:
            self._note(self._reading.text[:_MOST_SIGN_LETTERS])
        else:
            self._reading = None

    def notice(self, text: str) -> None:
        at, wrap = (self._width / 2, self._bar_y - 36 * self.zoom), self._width - 8 * self.zoom
        self._canvas.text.write(text, at, self._small_zoom, palette.ORANGE, wrap_pixels=wrap)

    @property
    def _bar_y(self) -> float:
        return self._height - 14 * self.zoom

    @property
    def _small_zoom(self) -> int:
        return max(1, round(self.text_zoom * 0.7))

    def _gear(self, player: Player) -> None:
        """Each is dim while it is not ready."""
        weapon = self._art.first(f"things/{player.weapon}", "signals/sword")
        moves = [(weapon, not player.cooldown_beats)] * bool(player.weapon)
        moves += [("things/haste", bool(player.dodge_tiles))]
        shields = range(min(player.full_guard_points, _MOST_ITEMS))
        moves += [("signals/shield", point < player.guard_points) for point in shields]
        held = [("things/potion", True)] * min(player.potions, 3) + [
            (item_picture(item, self._art), player.ability_ready or item not in list(Ability))
            for item in player.items[:_MOST_ITEMS]
        ]
        for y, row in ((27, moves), (43, held)):
            for slot, (name, ready) in enumerate(row):
                colour = faded(palette.WHITE, 1 if ready else 0.25)
                self._icon(name, (11 + 14 * slot) * self.zoom, y * self.zoom, colour)

    def _note(self, text: str) -> None:
        """At the very top, between the hearts and the score, where it hides no enemy."""
        pad, zoom = 3 * self.zoom, self._small_zoom
        wrap = max(self._width - 204 * self.zoom, 40 * zoom)
        width, height = self._canvas.text.measure(text, zoom, wrap)
        box = ((self._width - width) / 2 - 2 * pad, pad, width + 4 * pad, height + 2 * pad)
        self._canvas.fill(box, faded(palette.INK, 0.92))
        self._canvas.outline(box, palette.STONE, self.zoom)
        at = (self._width / 2, 2 * pad)
        self._canvas.text.write(text, at, zoom, palette.CREAM, wrap_pixels=wrap)

    def _icon(
        self,
        name: str,
        x: float,
        y: float,
        colour: palette.Colour = palette.WHITE,
        progress: float = 0,
    ) -> None:
        side = ART_PIXELS * self.zoom
        box = (x - side / 2, y - side / 2, side, side)
        self._canvas.put(self._art.picture(name, progress), box, colour)
