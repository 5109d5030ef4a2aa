"""Places a map's enemies, each with its own overrides and links, and checks that it can work."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rhythm_dungeon.content.levels.links import LINKS, Linker
from rhythm_dungeon.content.levels.standing import StandingRoom
from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.settings.nodes import Node
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import footprint
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.settings import Settings, name_in
from rhythm_dungeon.engine.movement.spawning import needed_links
from rhythm_dungeon.engine.vocabulary import REGISTRIES
from rhythm_dungeon.errors import InputError

_HOW_TO_LINK = {
    "route": "no route passes through its tile",
    "boundary": "it stands in no boundary",
    "detection_area": "it stands in no detection_area",
}


_READ_ONLY_BY = {
    "pause_beats": ("idle", ("waypoint",)),
    **dict.fromkeys(
        ("view_degrees", "notice_beats", "hearing_percent", "forget_beats"),
        ("detection", ("sight",)),
    ),
    "stray_every_steps": ("movement", ("wander", "wondering")),
    "flee_tiles": ("movement", ("repelled",)),
    "ground_tiles": ("movement", ("stand_ground",)),
}
"""The settings that only some idle, detection or movement types read, with those types."""


class Kind(Settings):
    kind: Annotated[str, name_in("kind")]


class Enemies:
    def __init__(self, survey: Survey, linker: Linker, room: StandingRoom) -> None:
        self._survey = survey
        self._linker = linker
        self._room = room
        self.definitions: dict[str, EnemyDefinition] = dict(survey.library.kinds)
        self.placements: list[Placement] = []
        for entry in survey.objects("enemy"):
            with survey.problems.noting():
                self._place(entry)

    def _place(self, entry: MapObject) -> None:
        survey, kind = self._survey, self._kind(entry)
        names = (*EnemyDefinition.model_fields, *LINKS)
        overrides = survey.overrides(entry.properties, names, survey.origin(entry)).without(*LINKS)
        variant = survey.library.add_variant(self.definitions, kind, overrides)
        definition = self.definitions[definition_name(kind, variant)]
        tile = entry.shape.tile(definition.size)
        placement = Placement(entry.id, kind, tile, variant, self._linker.links(entry, tile))
        self._room.take(entry, tile, definition.size, definition.flies)
        for cause in self._faults(placement, definition):
            survey.problems.add(survey.origin(entry, tile), cause)
        self.placements.append(placement)
        warn_of_overrides(survey, overrides, [(kind, definition)])

    def _kind(self, entry: MapObject) -> str:
        kinds = self._survey.library.kinds
        implied = entry.class_name if entry.class_name in kinds else match(entry.name, kinds)
        if implied and not lookup(entry.properties, "kind"):
            return implied
        origin = self._survey.origin(entry)
        if not self._survey.overrides(entry.properties, ["kind"], origin).children:
            raise InputError(f"{origin}: needs a `kind` property, such as {next(iter(kinds))}")
        return self._survey.read(entry.properties, Kind, origin).kind

    def _faults(self, placement: Placement, definition: EnemyDefinition) -> Iterator[str]:
        links, needs = placement.links, needed_links(self._survey.library.vocabulary, definition)
        for link, setting in needs.items():
            if getattr(links, link) is None:
                yield (
                    f"{setting} needs a {link}, but {_HOW_TO_LINK[link]}; "
                    f"draw one, or give it a `{link}` property"
                )
        if links.route is not None and "route" in needs:
            for place in self._linker.routes[links.route].tiles:
                if cause := self._room.route_fault(place, definition.size, definition.flies):
                    yield f"its route (object {links.route}) would take it {cause}"
                    break
        if links.boundary is not None and definition.movement == "stand_ground":
            ground = self._linker.boundaries[links.boundary]
            if not all(tile in ground for tile in footprint(placement.tile, definition.size)):
                yield f"it stands off the ground that it keeps (boundary {links.boundary})"


def warn_of_overrides(
    survey: Survey, overrides: Node, enemies: Sequence[tuple[str, EnemyDefinition]]
) -> None:
    """Warns of the settings of an object that do nothing for its enemies, which come by kind."""
    if not overrides.children:
        return
    causes = []
    for name, (chooser, readers) in _READ_ONLY_BY.items():
        # A plug-in's type may read any setting.
        ignoring = [each for each in REGISTRIES[chooser] if each not in readers]
        if overrides.get(name) and all(getattr(each, chooser) in ignoring for _, each in enemies):
            causes.append(f"{name} does nothing without `{chooser}: {readers[0]}`")
    for kind, definition in enemies if overrides.get("actions") or overrides.get("contact") else ():
        inherited = list(_blow_doubts(survey.library.kinds[kind]))
        causes += (cause for cause in _blow_doubts(definition) if cause not in inherited)
    survey.warnings += (f"{overrides.origin}: warning: {cause}" for cause in dict.fromkeys(causes))


def _blow_doubts(definition: EnemyDefinition) -> Iterator[str]:
    blows = {f'attack "{name}"': action.own_attack for name, action in definition.actions.items()}
    for what, blow in {**blows, "contact": definition.contact}.items():
        yield from (f"its {what} {doubt}" for doubt in (blow.doubts() if blow else ()))
