"""What each key does. One hand stays on the directions, and the other rests on the moves."""

from arcade import key

from rhythm_dungeon.engine.definitions.level import Level
from rhythm_dungeon.engine.definitions.rules import Rules
from rhythm_dungeon.engine.hero.commands import SKILLS, STEPS, Command
from rhythm_dungeon.engine.orders import JumpToZone, Order, SetDifficulty, SetGod
from rhythm_dungeon.engine.world.frame import Frame, Player

_KEYS = {
    Command.LEFT: (key.LEFT, key.A),
    Command.RIGHT: (key.RIGHT, key.D),
    Command.UP: (key.UP, key.W),
    Command.DOWN: (key.DOWN, key.S),
    Command.GUARD: (key.SPACE,),
    Command.HEAVY: (key.X, key.J),
    Command.HEAL: (key.C, key.K),
    Command.PICK_UP: (key.Z, key.L),
    Command.THROW: (key.T,),
    Command.DROP: (key.G,),
    Command.BUBBLE: (key.V, key.U),
    Command.TORNADO: (key.B, key.I),
    Command.BOMB: (key.F, key.O),
}
_COMMANDS = {symbol: command for command, symbols in _KEYS.items() for symbol in symbols}
SKILL_KEYS = {
    **dict(zip((key.KEY_1, key.KEY_2, key.KEY_3), SKILLS, strict=True)),
    **dict(zip((key.NUM_1, key.NUM_2, key.NUM_3), SKILLS, strict=True)),
}
WAIT_KEYS = (key.E, key.PERIOD)
MAP_KEYS = (key.M, key.TAB)

HELP = (
    ("Step, strike, open", "Arrows or WASD"),
    ("Dodge", "Shift + direction"),
    ("Guard, parry", "Space"),
    ("Heavy strike", "X or J, then strike"),
    ("Heal", "C or K"),
    ("Buy, pick up, throw it", "Z or L"),
    ("Throw weapon, drop", "T, G"),
    ("Bubble, tornado", "V or U, B or I"),
    ("Bomb", "F or O"),
    ("Take a skill", "1, 2, 3"),
    ("Map", "M or Tab"),
    ("Wait, with no beat", "E or ."),
    ("Workbench, in a single level", "F1"),
    ("Movement overlay, in a single level", "F2"),
    ("Calibrate the timing", "F6"),
    ("Full screen", "F11"),
)


def is_move(symbol: int) -> bool:
    return symbol in _COMMANDS


def repeats_without_a_beat(symbol: int) -> bool:
    """Nobody means to drink every potion."""
    return symbol in WAIT_KEYS or _COMMANDS.get(symbol) in STEPS


def command_for(symbol: int, modifiers: int, player: Player) -> Command | None:
    command = _COMMANDS.get(symbol) or (SKILL_KEYS.get(symbol) if player.offer else None)
    if command is Command.PICK_UP and player.carrying:
        return Command.THROW
    if command is not None and modifiers & key.MOD_SHIFT:
        return Command.__members__.get(f"DODGE_{command.name}", command)
    return command


def order_for(symbol: int, level: Level, rules: Rules, frame: Frame) -> Order | None:
    """Only a level with zones, which is there to be tried out, has these keys."""
    if not level.zones:
        return None
    if 0 <= symbol - key.KEY_1 < min(9, len(level.zones)):
        return JumpToZone(symbol - key.KEY_1)
    if symbol == key.F3:
        return SetGod(not frame.god)
    if symbol == key.F4:
        names = list(rules.difficulties)
        return SetDifficulty(names[(names.index(frame.difficulty) + 1) % len(names)])
    return None
