"""The input router sends each press on a floor to a panel, to the pause controller or into play."""

import math
from collections.abc import Callable

from arcade import key

from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, STEP, Command
from rhythm_dungeon.engine.hero.options import UsableItem, Use, UseKind, suggested_use, usable_items
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.game.conductor import Steppable
from rhythm_dungeon.game.sessions import Session
from rhythm_dungeon.game.turn_based import TurnBasedConductor
from rhythm_dungeon.ui.input.controls import CHORDS, DIRECTIONS, KEYBOARD, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from rhythm_dungeon.ui.input.presses import HeldPresses, Press
from rhythm_dungeon.ui.menus.pages import MenuPage
from rhythm_dungeon.ui.play.pause_controller import PauseController, PauseReason
from rhythm_dungeon.ui.screen import REPEATING_KEYS

SKILL_KEYS = dict(zip((key.KEY_1, key.KEY_2, key.KEY_3), SKILLS, strict=True))
"""This maps the keys that a panel receives to the commands that choose a skill."""

_COMMANDS = {(command.move.name, command.direction): command for command in Command}
_HELD_CONTROLS = [control for control in Control if (control, Direction.UP) in _COMMANDS]
"""While one of these is held, a direction plays its move in place of a step."""
_PANEL_KEYS = {
    **dict(zip(DIRECTIONS, (key.UP, key.LEFT, key.DOWN, key.RIGHT), strict=True)),
    **dict(zip(SKILL_CONTROLS, SKILL_KEYS, strict=True)),
    Control.USE: key.ENTER,
    Control.PAUSE: key.ESCAPE,
}
_MENU_KEYS = (key.UP, key.LEFT, key.DOWN, key.RIGHT, key.ENTER, key.NUM_ENTER, key.ESCAPE)

_LATE_PRESS_SECONDS = 0.7
"""A panel that opens by itself ignores moves for this long.

A player who is keeping the beat presses once more before seeing it.
"""
CHORD_SECONDS = 0.4
"""Next item must be held this long to begin a chord, which a slipping finger does not do."""
_USE_CONTROLS = (Control.USE, Control.PICK_UP)
_TURN_BASED_REPEATS = (*DIRECTIONS, Control.WAIT)
"""These controls repeat while held in turn-based play. Others would waste potions."""


def command_of(control: Control | None, held: Control | None) -> Command | None:
    """Returns the command of a control's own move, given the control, like dodge, that is held."""
    if control is None:
        return None
    if control in DIRECTIONS:
        return _COMMANDS[held or STEP.name, Direction[control.name]]
    return _COMMANDS.get((control, None))


def _panel_key(press: Press, panel: MenuPage) -> int:
    """Returns the key that a panel receives for a press.

    A panel takes the player's own bindings for directions, Use, skills and pause, as well as the
    usual menu keys.
    """
    symbol = press.symbol
    if symbol not in _MENU_KEYS and press.control is not None:
        symbol = _PANEL_KEYS.get(press.control, symbol)
    return key.ENTER if panel.directions_only and symbol == panel.confirming_direction else symbol


def debug_order(press: Press, level: Level, rules: Rules, frame: Frame) -> Order | None:
    """Returns the testing order for a key, such as god mode. Only a level with zones has any."""
    if not level.zones or press.device is not KEYBOARD:
        return None
    if 0 <= press.symbol - key.KEY_1 < min(9, len(level.zones)):
        return JumpToZone(press.symbol - key.KEY_1)
    if press.symbol == key.F3:
        return SetGod(not frame.god)
    if press.symbol == key.F4:
        names = list(rules.difficulties)
        return SetDifficulty(names[(names.index(frame.difficulty) + 1) % len(names)])
    return None


class InputRouter:
    """Decides whether a press goes to the open panel, to the pause controller or into play."""

    def __init__(
        self,
        session: Session[Steppable],
        pause_controller: PauseController,
        held: HeldPresses,
        item_choice: ItemChoice,
        play: Callable[[Press, float], bool],
    ) -> None:
        """The `play` callback plays a press, and returns whether it meant anything."""
        self._session, self._pause_controller, self._held, self._play = (
            session,
            pause_controller,
            held,
            play,
        )
        self._panel_pressed: MenuPage | None = None
        self._in_play_at = -math.inf
        self._item_choice = item_choice
        self._chosen_before_hold: UsableItem | None = None
        self._frame: Frame | None = None
        self._use = Use(UseKind.NOTHING)

    @property
    def use(self) -> Use:
        """Returns what the Use button would do now."""
        self._follow_frame()
        return self._use

    @property
    def item_choice(self) -> ItemChoice:
        self._follow_frame()
        return self._item_choice

    def in_chord(self, now: float) -> bool:
        """Returns whether Next item has been held long enough to change the other buttons."""
        return now - self._held.held_since(Control.NEXT_ITEM) >= CHORD_SECONDS

    def control(self, press: Press, now: float) -> Control | None:
        """Returns the control that a press stands for, which a chord may change."""
        control = press.control
        return CHORDS.get(control, control) if control and self.in_chord(now) else control

    def command(self, press: Press, now: float) -> Command | None:
        """Returns the command that a press would play, given the controls that are held."""
        control = self.control(press, now)
        if self._session.loaded.rules.hero.directions_only and control not in SKILL_CONTROLS:
            return command_of(control, None) if control in DIRECTIONS else None
        if control in _USE_CONTROLS:
            return self.use.command
        if control is Control.ITEM:
            # With nothing to fire, the press fails as a missing potion does, and keeps the groove.
            chosen = self.item_choice.chosen
            return chosen.command if chosen else Command.HEAL
        if control in SKILL_CONTROLS and not self._session.conductor.attempt.frame.player.offer:
            return None
        held = (
            each for each in _HELD_CONTROLS if self._held.holds(each) or press.is_modified_by(each)
        )
        return command_of(control, next(held, None))

    def opens_skills(self, press: Press, now: float) -> bool:
        """Returns whether a press asks to see the skills on offer."""
        return self.control(press, now) is Control.USE and self.use.kind is UseKind.CHOOSE_SKILL

    def choose_next_item(self) -> None:
        self._chosen_before_hold = self.item_choice.chosen
        self._item_choice.choose_next()

    def tick(self, now: float) -> None:
        if self._pause_controller.panel(now) is None:
            self._in_play_at = now

    def take(self, press: Press, now: float) -> None:
        pause_controller, control = self._pause_controller, press.control
        pause_controller.pauses.gain_focus()
        if self.control(press, now) is not control:
            # Next item was held for this chord, so it was not meant to choose an item.
            self.item_choice.choose(self._chosen_before_hold)
        self._panel_pressed = pause_controller.panel(now)
        if self._panel_pressed is not None:
            if not self._is_late_press(press, now):
                pause_controller.press(_panel_key(press, self._panel_pressed), now)
        elif control is Control.PAUSE:
            pause_controller.press(key.ESCAPE, now)
        elif PauseReason.AWAY in pause_controller.pauses.reasons:
            pause_controller.press(key.ENTER if self.command(press, now) else press.symbol, now)
        elif not self._play(press, now) and control is None and press.device is KEYBOARD:
            pause_controller.press(press.symbol, now)

    def take_again(self, press: Press, now: float) -> None:
        """Handles a key's auto-repeat, which works in panels and in turn-based play.

        On the beat, a held key counts once. It never repeats into a panel that opened after it went
        down.
        """
        conductor, panel = self._session.conductor, self._pause_controller.panel(now)
        if panel is not self._panel_pressed:
            return
        turn_ready = isinstance(conductor, TurnBasedConductor) and conductor.ready(now)
        if panel is not None and (symbol := _panel_key(press, panel)) in REPEATING_KEYS:
            self._pause_controller.press(symbol, now)
        elif panel is None and turn_ready and press.control in _TURN_BASED_REPEATS:
            self._play(press, now)

    def pause(self, now: float) -> None:
        if PauseReason.MENU not in self._pause_controller.pauses.reasons:
            self._pause_controller.pauses.resume()  # Otherwise Esc would only unpause.
            self._pause_controller.press(key.ESCAPE, now)

    def _follow_frame(self) -> None:
        frame, rules = self._session.conductor.attempt.frame, self._session.loaded.rules
        if frame is not self._frame:
            self._frame, self._use = frame, suggested_use(frame, rules)
            self._item_choice.follow(usable_items(frame.player), frame.beat)

    def _is_late_press(self, press: Press, now: float) -> bool:
        """Returns whether a press was meant for the floor, though a panel has just opened.

        A controller's guard button also confirms, and must not choose a skill unread.
        """
        opened_itself = PauseReason.MENU not in self._pause_controller.pauses.reasons
        is_move = self.command(press, now) is not None and press.control not in SKILL_CONTROLS
        return opened_itself and is_move and now < self._in_play_at + _LATE_PRESS_SECONDS
