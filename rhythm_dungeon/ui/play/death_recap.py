"""The death recap plays the last bars again slowly, and shows the fatal mark and a way out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import DODGES, STEPS, Command
from rhythm_dungeon.engine.world.bodies import HERO
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.engine.world.state import Event, Moment
from rhythm_dungeon.game.attempt import Attempt
from rhythm_dungeon.game.conductor import Conductor, Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.game.way_out import WayOut, last_beats, search_way_out
from rhythm_dungeon.rhythm.metronome import Metronome
from rhythm_dungeon.ui.drawing import palette
from rhythm_dungeon.ui.drawing.canvas import Box, boxes_overlap
from rhythm_dungeon.ui.drawing.palette import Colour, faded
from rhythm_dungeon.ui.input.controls import Control
from rhythm_dungeon.ui.input.presses import Press
from rhythm_dungeon.ui.input.prompts import lay_out_caption
from rhythm_dungeon.ui.menus.menu import CONFIRM
from rhythm_dungeon.ui.play.hud.layout import HudLayout
from rhythm_dungeon.ui.play.item_labels import killer_name
from rhythm_dungeon.ui.play.presenter import Presenter
from rhythm_dungeon.ui.play.scene import LevelRenderer

_RECAP_BEATS = 8
_SLOWDOWN, _MIN_BEAT_SECONDS = 1.6, 0.7
_SETTLED_BEATS = 0.45
"""This long after a beat, its blows are over and the next beat's hops have not begun."""
_FALL_BEATS = 1.0
_WAY_OUT_SECONDS, _END_SECONDS = 2.0, 2.5
"""The recap stands still for this long at the way out, and at the end."""
_QUIET_SECONDS = 1.5
"""A player who has made no move for this long is no longer tapping the beat."""
_TRIALS_PER_TICK = 4
_MAX_KEYS_NAMED = 3
_MOVES = (Moment.STEP, Moment.DODGE)
_OUTCOMES = {
    Moment.PARRIED: "parried it",
    Moment.BLOCKED: "blocked it",
    Moment.STRIKE: "struck first",
    Moment.HEAVY_STRIKE: "struck first",
    Moment.DODGE: "dodged clear",
    Moment.STEP: "stepped clear",
}


def explain_death(frames: Sequence[Frame], way_out: WayOut | None, rules: Rules) -> str:
    """Returns two lines for a prompt: what killed the hero, and what would have saved them."""
    death, end = _death(frames[-1]), frames[-1]
    if death.name == Moment.MISSED_BEAT:
        return "You missed a beat, and it cost your last heart.\n{wait} stands still in time."
    moved = any(e.who == HERO and e.moment in _MOVES for e in end.events)
    marked = list(takewhile(lambda frame: _shows_fatal_mark(frame, end), frames[-2::-1]))
    earlier = frames[-3].awake if len(frames) > 2 and len(marked) == 1 else ()
    # A name is the user's text, and a prompt would read its braces as a key.
    killer = killer_name(death.name or "", rules).replace("{", "(").replace("}", ")")
    held = len(frames) > 1 and frames[-2].player.struggles_left
    how = "were held on" if held else "moved onto" if moved else "stayed on"
    warning = f", which showed for {_beats(len(marked))}" if marked else ""
    if any(body.poised and body.id == death.by for body in earlier):
        warning = ", after it walked up poised to strike"
    return f"{killer}: you {how} its mark{warning}.\n{_explain_way_out(way_out, end.beat)}"


def _explain_way_out(way_out: WayOut | None, fatal_beat: int) -> str:
    if way_out is None:
        return "No way out was found in these last bars."
    beats = fatal_beat - way_out.start.beat
    first, *rest = way_out.commands[:beats]
    named = [first, *takewhile(bool, rest if first else ())][:_MAX_KEYS_NAMED]
    keys = ", then ".join(map(_key_prompt, named))
    if beats > 1:
        return f"The last way out was {_beats(beats - 1)} earlier: {keys}."
    moments = {event.moment for event in way_out.frames[0].events if event.who == HERO}
    outcome = next((words for moment, words in _OUTCOMES.items() if moment in moments), "saved you")
    return f"On that beat, {keys} would have {outcome}."


def _key_prompt(command: Command | None) -> str:
    if command is None:
        return "standing still"
    if command in DODGES:
        return f"{{dodge}} + {{{DODGES[command]}}}"
    return f"{{{STEPS.get(command) or command.move.name}}}"


def _beats(count: int) -> str:
    return f"{count} beat{'s' if count > 1 else ''}"


def _death(frame: Frame) -> Event:
    return next(e for e in frame.events if e.moment is Moment.DIED and e.who == HERO)


def _shows_fatal_mark(frame: Frame, end: Frame) -> bool:
    fatal = _death(end).tile, end.beat - frame.beat
    return any((mark.tile, mark.in_beats) == fatal for mark in frame.marks)


class _PastFrames:
    """Steps through a few consecutive frames, in place of an attempt."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frame, self._later = frames[0], iter(frames[1:])

    def step(self, command: Command | None) -> Frame:
        self.frame = next(self._later)
        return self.frame


class _SlowConductor(Conductor[Steppable]):
    """Runs past frames at a position that the recap sets, with no regard to the music."""

    def __init__(self, frames: Sequence[Frame], metronome: Metronome, now: float) -> None:
        instant = replace(metronome, latency_seconds=0, video_latency_seconds=0)
        super().__init__(_PastFrames(frames), instant, now)
        self.shown_position, self.held_beats = frames[0].beat + _SETTLED_BEATS, 0.0

    def position(self, now: float) -> float:
        return self.shown_position

    def idle_beats(self, now: float) -> float:
        return self.held_beats

    def song_seconds(self, position: float) -> float:
        return 0  # A sound that is scheduled for the past plays at once.

    def tick(self, now: float) -> None:
        while not self.finished and (beat := self.attempt.frame.beat + 1) <= self.shown_position:
            self._step(None, beat)


class _RecapSession(Session[Steppable]):
    """Lets a presenter show past frames. It reports to nobody, so nothing is counted twice."""

    def __init__(self, loaded: LoadedLevel, conductor: _SlowConductor) -> None:
        self.loaded, self.metronome, self.conductor = loaded, conductor.metronome, conductor
        self.faults = []


class DeathRecap:
    """Explains one death. It searches for a way out, and then plays until it is `over`."""

    def __init__(self, attempt: Attempt, metronome: Metronome, now: float) -> None:
        past = last_beats(attempt, _RECAP_BEATS)
        self.over = False
        self.way_out: WayOut | None = None
        self.words = ""
        self.presenter: Presenter | None = None
        """This shows the past beats. It is None while the search runs, and once they are over."""
        self._loaded, self._metronome = attempt.loaded, metronome
        self._frames = [*(saved.frame for saved in past[:-1]), attempt.frame]
        self._death = _death(attempt.frame)
        self._search = search_way_out(attempt, past)
        self._beat_seconds = max(_MIN_BEAT_SECONDS, _SLOWDOWN * 60 / metronome.bpm)
        self._ticked_at = self._moved_at = self._chose_at = now
        self._seconds = 0.0

    def play(self, now: float) -> None:
        """Plays the recap from its start."""
        self.over, self._seconds, self._ticked_at = False, 0.0, now
        self._conductor = _SlowConductor(self._frames, self._metronome, now)
        self.presenter = Presenter(_RecapSession(self._loaded, self._conductor), now)

    def tick(self, now: float, paused: bool) -> None:
        elapsed, self._ticked_at = now - self._ticked_at, now
        if not self.words:
            self._search_on(now)
        elif self.presenter and not paused:
            self._seconds += elapsed
            self._play_on(self.presenter, now)

    def take(self, press: Press, is_move: bool, now: float) -> bool:
        """Skips the recap on a deliberate press, and returns whether the press was used.

        A key that both confirms and moves counts only after a silence.
        """
        tapping = is_move and now < self._moved_at + _QUIET_SECONDS
        if is_move:
            self._moved_at = now
        has_no_buttons = self._loaded.rules.hero.directions_only
        confirms = press.symbol in CONFIRM or (has_no_buttons and press.control is Control.RIGHT)
        if confirms or press.control is Control.USE:
            self._chose_at = now
        if confirms and not tapping:
            self.skip()
        return is_move or confirms

    def skip(self) -> None:
        self.over, self.presenter = True, None

    def draw(self, layout: HudLayout, scene: LevelRenderer) -> None:
        """Picks out the killer, the fatal mark and the way out, and writes the explanation."""
        frame, camera, death = self._conductor.attempt.frame, scene.camera, self._death
        labels: list[tuple[str, Box, Colour]] = []
        if killer := next((f for f in scene.figures if f.id == death.by != HERO), None):
            name = killer_name(death.name or "", self._loaded.rules)
            labels.append((name, camera.box(killer.spot, killer.size), palette.ORANGE))
        if death.tile and (frame.outcome or _shows_fatal_mark(frame, self._frames[-1])):
            labels.append(("Fatal mark", camera.box(death.tile), palette.WHITE))
        if (way_out := self.way_out) and frame.beat >= way_out.start.beat:
            until_fatal = way_out.frames[: self._frames[-1].beat - way_out.start.beat]
            for later in until_fatal[1:]:
                layout.canvas.fill(camera.box(later.player.tile), faded(palette.GREEN, 0.25))
            box = camera.box(way_out.frames[0].player.tile)
            layout.canvas.fill(box, faded(palette.GREEN, 0.3))
            labels.append((_key_prompt(way_out.commands[0]), box, palette.GREEN))
        _draw_labels(layout, labels, camera.zoom)
        skip = "{right}" if self._loaded.rules.hero.directions_only else "{confirm}"
        _draw_band(layout, f"How you died     {skip} skip", palette.GOLD, at_top=True)
        _draw_band(layout, self.words, palette.CREAM, at_top=False)

    def _search_on(self, now: float) -> None:
        trials = list(islice(self._search, _TRIALS_PER_TICK))
        self.way_out = self.way_out or next(filter(None, trials), None)
        if len(trials) < _TRIALS_PER_TICK:
            self.words = explain_death(self._frames, self.way_out, self._loaded.rules)
            if not self.over:
                self.play(now)

    def _play_on(self, presenter: Presenter, now: float) -> None:
        start, end = self._frames[0].beat + _SETTLED_BEATS, self._frames[-1].beat + _FALL_BEATS
        unheld = position = start + self._seconds / self._beat_seconds
        if self.way_out and position > (stop := self.way_out.start.beat + _SETTLED_BEATS):
            position = max(stop, position - _WAY_OUT_SECONDS / self._beat_seconds)
        self._conductor.shown_position, self._conductor.held_beats = position, unheld - position
        presenter.catch_up(now)
        finished = position > end + _END_SECONDS / self._beat_seconds
        if finished and now >= self._chose_at + _QUIET_SECONDS:  # Or a tap would choose a result.
            self.skip()


def _draw_labels(layout: HudLayout, labels: Sequence[tuple[str, Box, Colour]], zoom: int) -> None:
    """Outlines some boxes of the window, and writes a label beside each, clear of them all."""
    canvas, small_zoom = layout.canvas, layout.small_zoom
    for number, (_, box, colour) in enumerate(labels):
        inset = zoom * sum(box == other for _, other, _ in labels[:number])
        left, top, width, height = box
        canvas.outline(
            (left + inset, top + inset, width - 2 * inset, height - 2 * inset), colour, zoom
        )
    taken = [box for _, box, _ in labels]
    for text, (left, top, width, height), colour in labels:
        caption = lay_out_caption(text, layout.bindings, small_zoom, layout.width)
        wide, high = caption.width + 4 * small_zoom, caption.height + 2 * small_zoom
        across, down = left + (width - wide) / 2, top + (height - high) / 2
        # A sprite is taller than its tile, so the place above it is the last resort.
        sides = [(across, top + height), (left + width, down), (left - wide, down)]
        sides += [(across, top + height + high), (across, top - 2 * high)]
        places = [(x, y, wide, high) for x, y in sides]
        place = min(places, key=lambda box: sum(boxes_overlap(box, other) for other in taken))
        taken.append(place)
        canvas.fill(place, faded(palette.INK, 0.85))
        caption.draw(canvas, place[0] + wide / 2, place[1] + small_zoom, colour)


def _draw_band(layout: HudLayout, text: str, colour: Colour, at_top: bool) -> None:
    """Writes a prompt on a dark band along the top or the bottom of the window."""
    zoom = layout.text_zoom
    caption = lay_out_caption(text, layout.bindings, zoom, layout.width - 16 * zoom)
    height = caption.height + 10 * zoom
    top = 0 if at_top else layout.height - height
    layout.canvas.fill((0, top, layout.width, height), faded(palette.INK, 0.9))
    caption.draw(layout.canvas, layout.width / 2, top + 5 * zoom, colour)
