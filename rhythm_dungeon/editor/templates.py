"""Templates give the file of a new enemy, action or consideration.

Each works as it is, and also with any or all of its commented settings uncommented.
"""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from rhythm_dungeon.content.files import display_path, write_bytes
from rhythm_dungeon.content.levels.object_classes import CLASSES
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import subfolder
from rhythm_dungeon.editor import schemas
from rhythm_dungeon.editor.catalogue import SECTIONS, Entry, LibraryCatalogue
from rhythm_dungeon.editor.current_pack import check_writable
from rhythm_dungeon.editor.descriptions import describe_shape, without_defaults
from rhythm_dungeon.editor.setting_types import (
    ChoiceShape,
    NameShape,
    NumberShape,
    SettingInfo,
    settings_of,
)
from rhythm_dungeon.editor.yaml_edit import block_yaml, flow_yaml
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError, suggestion

_COMMENT_COLUMNS = 96
_UNCOMMENTED_SETTINGS = ("move_per_beats", "health")
_COMMENTED_SETTINGS = ("idle", "detection", "detection_radius", "movement", "disengage_tiles")

_MAX_LETTERS = 40
_YAML_WORDS = ("null", "true", "false", "yes", "no", "on", "off")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")

_ENEMY_TEMPLATE = """\
# It inherits from {like}. To change a setting below, take the "# " off it.
# `rhythm-dungeon library {name}` shows every setting, and where each comes from.
# To give it a look of its own, save a picture or a sheet as data/sprites/{name}.png.
{name}:
  extends: {parent}
  description: {description}
{settings}

{inherited}
  # actions:
  #   spit:
  #     attack: {{extends: arrow_shot, sprite: fireball, range_tiles: 4, windup_beats: 2}}
  #     weight: 0.8
  #     when: [is_alert, in_attack_range, can_see_target]
"""

_DERIVED_TEMPLATE = """\
# It inherits from {like}. To change a setting below, take the "# " off it.
{use}
{name}:
  extends: {parent}
  description: {description}
{settings}
"""

_ACTION_TEMPLATE = """\
# An enemy scores each of its actions, and does the best one that it can.
{use}
{name}:
  description: A slow blow that sweeps an arc and throws the player back.

  # Its score when every consideration gives 1. Pursuit has 0.5, and most attacks about 0.9.
  weight: 0.95

  # Considerations, each from 0 to 1, that multiply the weight. A 0 is a veto.
  # `rhythm-dungeon library considerations` lists them.
  when: [is_alert, in_attack_range]

  # Beats from its end until it can be chosen again.
  cooldown_beats: 6

  # An attack's name will do here too. In place of `attack`, an action may have an `effect`, or
  # a place to go `to`; `rhythm-dungeon library action` lists the types.
  attack:
    type: melee
    pattern: arc
    range_tiles: 1
    damage: 1
    knockback_tiles: 1
    windup_beats: 2    # Its tiles are marked for this long, and the blow falls on the last beat.
    recovery_beats: 2  # The attacker then stands open for this long.
"""

_CONSIDERATION_TEMPLATE = """\
# A consideration scores from 0 to 1, and multiplies an action's weight. A 0 is a veto.
{use}
{name}:
  description: Keen when the player is near, and not at all from 8 steps away.

  # What it reads; `rhythm-dungeon library values` lists the choices. For a yes or a no, give a
  # `flag` in place of `value` and `curve`; `rhythm-dungeon library flags` lists those.
  value: distance_tiles

  # Points of [input, score], joined by straight lines and level beyond the ends.
  curve: [[2, 1], [5, 0.5], [8, 0]]
"""

_STANDALONE_TEMPLATES = {"actions": _ACTION_TEMPLATE, "considerations": _CONSIDERATION_TEMPLATE}
USAGE_EXAMPLES = {
    "actions": "cultist:\n  actions:\n    {name}: {name}",
    "considerations": "cultist:\n  actions:\n    pursue: {{when: [is_alert, {name}]}}",
}
"""These examples show the enemy's YAML that uses a new action or consideration."""


def entry_template(catalogue: LibraryCatalogue, section: str, name: str, like: Entry | None) -> str:
    """Returns the YAML of a new entry, which extends `like`. An enemy must have a `like`."""
    example = textwrap.indent(USAGE_EXAMPLES.get(section, "").format(name=name), "#     ")
    use = f"# To use it, name it in an enemy's file:\n{example}"
    if like is None:
        return _STANDALONE_TEMPLATES[section].format(name=name, use=use)
    words = {
        "name": name,
        "like": " ".join(like.name.split()),
        "parent": flow_yaml(like.name),
        "description": flow_yaml(f"Based on {like.name}."),
    }
    settings = {each.name: each for each in settings_of(type(like.definition))}
    if section != "enemies":
        offered = (each for key, each in settings.items() if key not in ("type", "description"))
        lines = _setting_lines(catalogue, like, offered, uncommented=("weight",))
        return _DERIVED_TEMPLATE.format(**words, use=use, settings="\n".join(lines))
    offered = (settings[key] for key in (*_UNCOMMENTED_SETTINGS, *_COMMENTED_SETTINGS))
    lines = _setting_lines(catalogue, like, offered, uncommented=_UNCOMMENTED_SETTINGS)
    inherited = _comment(
        f"It inherits the actions {', '.join(like.settings['actions'])}. A new name below adds "
        "one, and an inherited name changes it; the value null takes it away."
    )
    return _ENEMY_TEMPLATE.format(
        **words, settings="\n".join(lines), inherited="\n".join(inherited)
    )


def _setting_lines(
    catalogue: LibraryCatalogue,
    like: Entry,
    offered: Iterable[SettingInfo],
    uncommented: tuple[str, ...],
) -> Iterator[str]:
    """Yields each setting under a comment. Those not in `uncommented` are commented out."""
    for setting in offered:
        value = without_defaults(getattr(like.definition, setting.name))
        if value not in ("", None):
            yield ""
            yield from _comment(f"{setting.description} {_choices_text(catalogue, setting)}")
            prefix = "  " if setting.name in uncommented else "  # "
            yield from (prefix + line for line in block_yaml({setting.name: value}))


def _choices_text(catalogue: LibraryCatalogue, setting: SettingInfo) -> str:
    if isinstance(setting.shape, NameShape) and setting.shape.sort in catalogue.registered:
        return (
            f"One of: {', '.join(each.name for each in catalogue.registered[setting.shape.sort])}."
        )
    if isinstance(setting.shape, ChoiceShape):
        return f"One of: {describe_shape(setting.shape)}."
    bare_number = isinstance(setting.shape, NumberShape) and not setting.description
    return f"From {describe_shape(setting.shape)}." if bare_number else ""


def _comment(text: str) -> list[str]:
    return textwrap.wrap(
        text.strip(), _COMMENT_COLUMNS, initial_indent="  # ", subsequent_indent="  # "
    )


def add_entry(pack: Path, library: Library, section: str, name: str, like: str | None) -> Path:
    """Writes a new entry's file into a pack, and returns its path.

    The file's stem is the entry's name as the data spells it.
    """
    check_writable(pack)
    catalogue, name = LibraryCatalogue(library), normalise_entry_name(name)
    check_name_is_free(catalogue, section, name)
    path = subfolder(pack, "data") / section / f"{name}.yaml"
    if os.path.lexists(path):
        raise InputError(f"{display_path(path)}: is there already; choose another name")
    parent = None if like is None else _find_parent(catalogue, section, like)
    text = schemas.data_file_header(path, pack) + entry_template(catalogue, section, name, parent)
    write_bytes(path, text.encode())
    return path


def normalise_entry_name(name: str) -> str:
    """Returns a typed name as the data spells it, so that `Bog Slime` becomes `bog_slime`."""
    normalised = re.sub(r"[\s-]+", "_", name.strip()).lower()
    if not re.fullmatch(rf"[^\W\d_]\w{{0,{_MAX_LETTERS - 1}}}", normalised):
        raise InputError(
            f"{name[: 2 * _MAX_LETTERS]!r} cannot be a name; start with a letter, and use up to "
            f"{_MAX_LETTERS} letters, digits and underscores"
        )
    return normalised


def check_name_is_free(
    catalogue: LibraryCatalogue, section: str | None, name: str, offer_like: bool = True
) -> None:
    """Raises InputError if a name is taken in a section of the data, or cannot be used at all."""
    if section and (taken := match(name, catalogue.names(section))):
        hint = f", with --like {taken} to start from it" if offer_like else ""
        raise InputError(
            f'the {SECTIONS[section].singular} "{taken}" is defined already, at '
            f"{catalogue.entry(section, taken).origin}; choose another name{hint}"
        )
    meanings = {
        "has a meaning of its own in data files": match(name, [*SECTIONS, "format", *_YAML_WORDS]),
        "is a class of object in Tiled": section == "enemies" and match(name, CLASSES),
        "cannot be a file's name on Windows": _WINDOWS_DEVICES.fullmatch(name),
    }
    for meaning, holds in meanings.items():
        if holds:
            raise InputError(f'"{name}" {meaning}; choose another name')


def _find_parent(catalogue: LibraryCatalogue, section: str, like: str) -> Entry:
    found = match(like, catalogue.names(section))
    if found is None:
        hint = suggestion(like, catalogue.names(section))
        raise InputError(f'--like: the {SECTIONS[section].singular} "{like}" is unknown; {hint}')
    return catalogue.entry(section, found)
