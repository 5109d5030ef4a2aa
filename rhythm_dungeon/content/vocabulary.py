"""A setting may name a file of the packs or an entry of the data. These are all such names."""

from rhythm_dungeon.content.packs import Packs
from rhythm_dungeon.content.settings.layers import EntryResolver
from rhythm_dungeon.engine.definitions.settings import Vocabulary

FILE_SORTS = (
    "sprite",
    "prop",
    "shot",
    "missile",
    "picture",
    "sound",
    "pose",
    "portrait",
)
"""These sorts of name stand for a file, which a recorded run can do without."""


def file_names(packs: Packs) -> Vocabulary:
    """Returns the packs' pictures and sounds, by their sort and their name."""
    sheets = {name: path for name, path in packs.sprites().items() if "/" not in name}
    signals = packs.named("data/sprites/signals", ".png")
    things = packs.named("data/sprites/things", ".png")
    shots = {name[5:]: path for name, path in signals.items() if name.startswith("shot_")}
    return {
        "sprite": sheets,
        "prop": things,
        "picture": signals | {f"things/{name}": path for name, path in things.items()},
        "sound": packs.sounds(),
        "pose": packs.poses(),
        "shot": shots,
        "portrait": things | sheets | packs.named("data/sprites/portraits", ".png"),
        "missile": things | signals | shots,
    }


def entry_names(parts: EntryResolver) -> Vocabulary:
    """Returns the data's entries, by their sort and their name."""
    return {
        "kind": parts.entries("enemies"),
        "item": parts.entries("items"),
        "weapon": parts.entries("weapons"),
        "throwable": parts.entries("throwables"),
        "skill": parts.entries("skills"),
        "status": parts.entries("statuses"),
        "trap": parts.entries("traps"),
        "terrain": parts.entries("terrain"),
        "shrine": parts.entries("shrines"),
        "difficulty": parts.entries("difficulties"),
        "team": parts.entries("teams"),
        "rung": parts.entries("ladder"),
        "zone": parts.entries("zones"),
        "profile": parts.entries("feedback"),
        "hero": parts.entries("heroes"),
        "gain": {
            name: entry
            for section in ("items", "weapons", "skills")
            for name, entry in parts.entries(section).items()
        },
    }
