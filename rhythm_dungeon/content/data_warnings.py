"""These checks warn of data that is valid, but is unlikely to be what its designer meant."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from rhythm_dungeon.content.effect_warnings import effect_warnings
from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.images import image_size
from rhythm_dungeon.content.levels.map_objects import typo_of
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.settings.layers import merge_data_files
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.content.settings.validation import is_user_written, users_origin
from rhythm_dungeon.content.songs import why_not_arranged
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.basics.song_form import Section
from rhythm_dungeon.engine.basics.tiles import Direction
from rhythm_dungeon.engine.definitions.feedback import LASTING_MOMENTS, Moment
from rhythm_dungeon.engine.definitions.level import Role
from rhythm_dungeon.engine.definitions.song import SongEnd
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.errors import InputError, Problems, suggestion

NO_TOKENS = (
    "warning: max_attackers 0 does not mean any number: no enemy that needs a token may attack"
)
_FREELY_NAMED = (
    *(Moment.RESCUE, Moment.JUMP, Moment.WAVE, Moment.WAVE_CLEARED, Moment.CUSTOM, Moment.FAULT),
    Moment.SIGNAL,
)
"""Maps and plug-ins name these events."""


def library_warnings(library: Library) -> Iterator[str]:
    """Yields every warning about a library's data, as a line that names its place."""
    yield from library.warnings()
    if not library.combat.max_attackers:
        yield f"{_origin(_section(library, 'combat'), 'max_attackers')}: {NO_TOKENS}"
    yield from _ladder_faults(library)
    for find in (
        _charge_warnings,
        _effect_warnings,
        _ware_warnings,
        _enemy_warnings,
        _zone_warnings,
        _feedback_warnings,
        _strip_warnings,
    ):
        yield from (f"{place}: warning: {cause}" for place, cause in find(library))


def _ladder_faults(library: Library) -> Iterator[str]:
    """Finds the mistakes in a pack's rungs, which otherwise show only when a run climbs to them."""
    if any(map(_has_user_part, library.vocabulary["rung"].values())):
        try:
            library.on_rung(len(library.ladder))
        except InputError as error:
            yield from error.problems


def _has_user_part(node: Node) -> bool:
    return is_user_written(node) or any(map(_has_user_part, node.parts))


def event_names(library: Library) -> Mapping[str, Collection[str]]:
    """Returns the names that each moment's events can have. Other moments' events have no name."""
    names = library.vocabulary
    held, wares = [*names["weapon"], *names["throwable"]], [*names["item"], *names["weapon"]]
    plugins = [name for sort, own in REGISTRIES.items() for name in names[sort] if name not in own]
    causes = ("kind", "trap", "terrain", "throwable", "item", "weapon", "skill", "status")
    attackers = [*(name for sort in causes for name in names[sort]), "hero", *plugins]
    statuses = library.own_rules.statuses.values()
    of_statuses = filter(None, (m for each in statuses for m in (each.moment, each.end_moment)))
    return {
        **dict.fromkeys((Moment.STATUS, Moment.STATUS_ENDED, Moment.RESISTED), names["status"]),
        **dict.fromkeys(of_statuses, names["status"]),
        Moment.OPEN: [Role.DOOR.value, Role.CHEST.value],
        Moment.PICK_UP: [*names["item"], *held],
        Moment.DROP: held,
        Moment.THROW: [*held, *names["missile"]],
        Moment.IMPACT: [*held, *names["missile"]],
        Moment.HURT: attackers,
        Moment.SKILL: names["skill"],
        Moment.TRAP: names["trap"],
        **dict.fromkeys((Moment.SPLASH, Moment.KNOCK, Moment.WALL_BROKEN), names["terrain"]),
        **dict.fromkeys(
            (Moment.FLOOR_CRACKS, Moment.FLOOR_GONE, Moment.FLOOR_BACK), names["terrain"]
        ),
        Moment.LAYER: ["shown", "hidden"],
        Moment.SWING: [Style.MELEE.value, Style.AREA.value],
        Moment.SHOOT: [Style.SHOT.value],
        Moment.BLAST: [Style.BLAST.value],
        Moment.HEAVY_STRIKE: ["downbeat"],
        **dict.fromkeys((Moment.LEVER, Moment.PLATE), ("on", "off")),
        Moment.GATE: ["open", "shut"],
        **dict.fromkeys((Moment.CARRIED, Moment.BLOCK_PUSHED), tuple(map(str, Direction))),
        **dict.fromkeys((Moment.SECTION, Moment.SECTION_COMING), tuple(map(str, Section))),
        **dict.fromkeys((Moment.LOCKED, Moment.REVIVED, Moment.PRIZE, Moment.USE), names["item"]),
        Moment.RELIC: names["item"],
        **dict.fromkeys((Moment.BARGAIN, Moment.CHALLENGE_WON), names["shrine"]),
        **dict.fromkeys((Moment.BUY, Moment.CANNOT_AFFORD, Moment.EQUIP), wares),
        **dict.fromkeys((Moment.DIED, Moment.ABSORBED), attackers),
        **dict.fromkeys((Moment.WINDUP, Moment.ROAR), ("unblockable",)),
    }


_Warnings = Iterator[tuple[object, str]]
"""Each warning is a place and a cause."""


def _charge_warnings(library: Library) -> _Warnings:
    rules, entries = library.own_rules, library.vocabulary
    gifts = [
        *((entries["item"][name], "charges", each.charges) for name, each in rules.items.items()),
        *((entries["item"][n], "floor_charges", e.floor_charges) for n, e in rules.items.items()),
        *((entries["skill"][n], "floor_charges", e.floor_charges) for n, e in rules.skills.items()),
        (None, "charges", rules.hero.charges),
    ]
    for entry, setting, charges in gifts:
        for name in charges:
            if charges[name] and not rules.items[name].own_charges:
                cause = f"charges of {name} do nothing, as it has no `use` with `charges`"
                owner = entry or _section(library, "hero")
                yield _origin(owner.get(setting) or owner, name), cause


def _effect_warnings(library: Library) -> _Warnings:
    return effect_warnings(library, _section(library, "hero"), event_names(library))


def _ware_warnings(library: Library) -> _Warnings:
    rules, entries = library.own_rules, library.vocabulary
    for name, item in rules.items.items():
        entry = entries["item"][name]
        if item.slot and item.is_used_up:
            yield _origin(entry, "slot"), f"the slot of {name} does nothing, as it is used up"
        if item.most > 1 and not item.is_gear:
            yield _origin(entry, "most"), f"the most of {name} does nothing, as it is not gear"
        if name in rules.weapons:
            yield (
                users_origin(entry),
                f"{name} is also a weapon, which no shop or chest can then hold",
            )
    for name, ware in rules.wares.items():
        entry = entries["item" if name in rules.items else "weapon"][name]
        if (
            ware.unlocked_by
            and not ware.tier
            and is_user_written(entry.get("unlocked_by") or entry)
        ):
            cause = f"the unlocked_by of {name} does nothing without a tier above 0"
            yield _origin(entry, "unlocked_by"), cause


def _enemy_warnings(library: Library) -> _Warnings:
    for name, kind in library.kinds.items():
        entry, actions = library.vocabulary["kind"][name], kind.actions.values()
        guarded = any(a.own_attack and a.own_attack.guard_points for a in actions)
        if guarded and all(each.type != "guard" for each in kind.interceptors):
            yield users_origin(entry), f"the guard_points of {name} need `interceptors: [guard]`"


def _zone_warnings(library: Library) -> _Warnings:
    """Finds the settings of a zone that need a par, or a song which can be arranged to one."""
    songs = library.packs.songs()
    for name, zone in library.zones.items():
        entry = library.vocabulary["zone"][name]
        written = {
            setting: node
            for setting in ("tempo_percents", "more_par_bars", "song_end", "music")
            if (node := entry.get(setting)) and any(map(is_user_written, (node, *node.parts)))
        }
        song = songs.get(match(zone.music, songs) or "")
        idle = {
            "tempo_percents": not zone.par_bars and set(zone.tempo_percents) != {100},
            "more_par_bars": not zone.par_bars and zone.more_par_bars,
            "song_end": not (zone.par_bars or zone.boss_par_bars) and zone.song_end != SongEnd(),
        }
        for setting, node in written.items():
            if idle.get(setting):
                yield users_origin(node), f"the {setting} of {name} does nothing without par_bars"
        blamed = written.get("tempo_percents") or written.get("music")
        varies = zone.par_bars and set(zone.tempo_percents) != {100}
        if blamed and varies and song and (obstacle := why_not_arranged(song)):
            cause = f"the tempo_percents of {name} does nothing, as its song cannot be arranged"
            remedy = "mend that, or set `tempo_percents: [100]`"
            yield users_origin(blamed), f"{cause} ({obstacle}); {remedy}"


def _feedback_warnings(library: Library) -> _Warnings:
    names = event_names(library)
    for name, profile in library.vocabulary["profile"].items():
        if meant := _intended_profile(library, name):
            yield profile.origin, f'nothing uses the profile "{name}"; did you mean "{meant}"?'
        cues = (profile.get("cues") or Node({}, profile.origin)).children.values()
        for cue in cues:
            typed, _, event = (part.strip() for part in cue.key.partition("/"))
            moment = match(typed, Moment) or typed
            known = names.get(moment, ())
            if event and cue.children and moment not in _FREELY_NAMED and not match(event, known):
                hint = suggestion(event, known) if known else f"no {moment} event has a name"
                yield cue.origin, f'the cue "{cue.key}" never plays; {hint}'
            if (loop := cue.get("loop")) and loop.children and moment not in LASTING_MOMENTS:
                hint = f"only these last: {', '.join(LASTING_MOMENTS)}"
                yield loop.origin, f'the loop of "{cue.key}" never plays; {hint}'
        if (loop := (profile.get("placeholder") or profile).get("loop")) and loop.children:
            yield loop.origin, "a placeholder cannot loop; give the loop to a cue"
        for words in (cue.get("words") for cue in (*cues, profile.get("placeholder")) if cue):
            for field in re.findall(r"\{(?!name\}|amount\})\w+\}", str(words and words.value)):
                yield words.origin, f"{field} is not filled in; use {{name}} or {{amount}}"


def _intended_profile(library: Library, name: str) -> str | None:
    """Returns the built-in profile for whose name an unused profile's looks like a typo."""
    profiles = library.vocabulary["profile"]
    if not is_user_written(profiles[name]) or profiles[name].get("extends"):
        return None
    meant = typo_of(
        name, tuple(other for other in profiles if not is_user_written(profiles[other]))
    )
    return (
        None
        if not meant or _refers_to_profile(library.settings_snapshot().sections, name)
        else meant
    )


def _refers_to_profile(value: object, profile: str) -> bool:
    if isinstance(value, dict):
        named = (
            v for k, v in value.items() if isinstance(v, str) and match(k, ("feedback", "extends"))
        )
        return bool(match(profile, named)) or _refers_to_profile(list(value.values()), profile)
    return isinstance(value, list) and any(_refers_to_profile(part, profile) for part in value)


def _strip_warnings(library: Library) -> _Warnings:
    for path in library.vocabulary["picture"].values():
        if path and not path.is_relative_to(BUILT_IN / "data"):
            with suppress(InputError):  # A file that is no picture is refused when it is shown.
                width, height = image_size(path)
                if width % height:
                    cause = "is cut off; draw square frames side by side"
                    yield display_path(path), f"a strip of {width} by {height} pixels {cause}"


def _section(library: Library, name: str) -> Node:
    return merge_data_files(library.packs.data_files(), library.changes, Problems()).children[name]


def _origin(entry: Node, setting: str) -> Origin:
    return (entry.get(setting) or entry).origin
