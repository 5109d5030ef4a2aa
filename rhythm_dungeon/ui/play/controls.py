"""What a press means on a floor."""

from arcade import key

from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, Command
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod
from rhythm_dungeon.engine.world.frame import Frame, Player
from rhythm_dungeon.ui.input.controls import DIRECTIONS, SKILL_CONTROLS, Control
from rhythm_dungeon.ui.input.keyboard import KEYBOARD
from rhythm_dungeon.ui.input.presses import Press

SKILL_KEYS = dict(zip((key.KEY_1, key.KEY_2, key.KEY_3), SKILLS, strict=True))
"""As panels are given them."""

_COMMANDS = {each: Command[each.name] for each in Control if each.name in Command.__members__}
_PANEL_KEYS = {
    **dict(zip(DIRECTIONS, (key.UP, key.LEFT, key.DOWN, key.RIGHT), strict=True)),
    **dict(zip(SKILL_CONTROLS, SKILL_KEYS, strict=True)),
    Control.PAUSE: key.ESCAPE,
}
_MENU_KEYS = (key.UP, key.LEFT, key.DOWN, key.RIGHT, key.ENTER, key.NUM_ENTER, key.ESCAPE)


def command_of(control: Control | None, dodging: bool, player: Player) -> Command | None:
    if control is None or (control in SKILL_CONTROLS and not player.offer):
        return None
    if control is Control.PICK_UP and player.carrying:
        return Command.THROW
    if dodging and control in DIRECTIONS:
        return Command[f"DODGE_{control.name}"]
    return _COMMANDS.get(control)


def panel_key(press: Press) -> int:
    """A panel takes the player's own directions, skills and pause as well as a menu's keys."""
    if press.symbol in _MENU_KEYS or press.control is None:
        return press.symbol
    return _PANEL_KEYS.get(press.control, press.symbol)


def order_for(press: Press, level: Level, rules: Rules, frame: Frame) -> Order | None:
    """Only a level with zones, which is there to be tried out, has these keys."""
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
