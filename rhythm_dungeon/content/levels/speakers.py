"""A map's speakers are read here: what each says, and the figure of each that has a body."""

from rhythm_dungeon.content.levels.map_objects import MapObjects, keeps_its_picture, lookup
from rhythm_dungeon.content.levels.object_classes import PLAIN_SPEAKER
from rhythm_dungeon.content.levels.object_settings import SpeakerSettings
from rhythm_dungeon.engine.definitions.level import Role, Thing
from rhythm_dungeon.engine.definitions.story import Speech
from rhythm_dungeon.errors import InputError


def read_speakers(map_objects: MapObjects) -> tuple[tuple[Thing, ...], dict[int, Speech]]:
    """Returns the speakers that stand on the map, and the speech of every speaker by its id."""
    things, speeches = [], {}
    for entry in map_objects.objects(Role.SPEAKER):
        with map_objects.problems.collect():
            origin, properties = map_objects.origin(entry), entry.properties
            text = lookup(properties, "text") or (entry.lettering.text if entry.lettering else "")
            if not text.strip():
                raise InputError(f"{origin}: has nothing to say; give it a `text` property")
            settings = map_objects.read({**properties, "text": text}, SpeakerSettings, origin)
            name, figure = settings.name, settings.figure
            if not settings.hidden:
                name = name or entry.name
                figure = figure or ("" if keeps_its_picture(entry) else PLAIN_SPEAKER)
                things.append(Thing(entry.id, Role.SPEAKER, entry.shape.tile(), sprite=figure))
            speeches[entry.id] = Speech.model_construct(
                text=settings.text, name=name, portrait=settings.portrait or figure
            )
    return tuple(things), speeches
