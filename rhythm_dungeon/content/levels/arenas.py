"""Groups, spawners and their barriers."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NoReturn

from pydantic import Field

from rhythm_dungeon.content.doubts import NO_TOKENS
from rhythm_dungeon.content.levels.survey import Survey, lookup
from rhythm_dungeon.content.levels.terrain import Terrain
from rhythm_dungeon.content.levels.waves import MOST_IN_A_WAVE, parsed_waves
from rhythm_dungeon.content.settings.nodes import Node, Origin
from rhythm_dungeon.content.tiled.maps import MapObject
from rhythm_dungeon.engine.basics.names import match
from rhythm_dungeon.engine.basics.tiles import steps_to
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Group, Role, Spawner, Thing
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.settings import Beats, Hits, Settings, Tiles, name_in
from rhythm_dungeon.errors import InputError, suggestion


class GroupSettings(Settings):
    max_attackers: Hits | None = None
    """Its attack tokens; by default, as in the `combat` data."""
    alert_tiles: Tiles = 4
    """How far one member's alert spreads to the others."""


class SpawnerSettings(GroupSettings):
    waves: Annotated[str, Field(min_length=1)]
    """Such as `2 soldier, archer; heavy`: a semicolon or a new line ends a wave."""
    trigger_tiles: Tiles = 0
    """How near its centre the player must come; 0 is anywhere in it."""
    delay_beats: Beats = 2
    """Between waves."""
    rearm_beats: Beats = 0
    """From being cleared until it can begin again; 0 is never."""
    alert: bool = True
    """Whether its enemies arrive knowing where the player is."""
    rule: Annotated[str, name_in("spawn_rule")] = "waves"
    """What decides each wave: the `waves` setting, or a plug-in."""


class Arenas:
    def __init__(
        self, survey: Survey, terrain: Terrain, definitions: dict[str, EnemyDefinition]
    ) -> None:
        self._survey = survey
        self._terrain = terrain
        self._definitions = definitions
        self.groups: dict[int, Group] = {}
        self.spawners: dict[int, Spawner] = {}
        for entry in survey.objects("group"):
            with survey.problems.noting():
                self._add_group(
                    entry, survey.read(entry.properties, GroupSettings, survey.origin(entry))
                )
        for entry in survey.objects("spawner"):
            with survey.problems.noting():
                settings = survey.read(entry.properties, SpawnerSettings, survey.origin(entry))
                self._add_group(entry, settings)
                self.spawners[entry.id] = Spawner(
                    id=entry.id,
                    arena=entry.shape.area(terrain.open_tiles),
                    centre=entry.shape.tile(),
                    waves=self._waves(settings.waves, survey.origin(entry)),
                    trigger_tiles=settings.trigger_tiles,
                    delay_beats=settings.delay_beats,
                    rearm_beats=settings.rearm_beats,
                    alert=settings.alert,
                    rule=settings.rule,
                )
                if cause := self._too_small(self.spawners[entry.id]):
                    survey.blame(entry, cause)

    def barriers(self) -> Iterator[Thing]:
        tiles = self._terrain.open_tiles
        for entry in self._survey.objects("barrier"):
            if (spawner := spawner_of(entry, self._survey)) is None:
                named = lookup(entry.properties, "spawner")
                self._survey.blame(entry, f"has no spawner {named or 'to raise it'}")
                continue
            for tile in entry.shape.area(tiles) & tiles:
                yield Thing(entry.id, Role.BARRIER, tile, opened=True, spawner=spawner.id)

    def _too_small(self, spawner: Spawner) -> str | None:
        if len(spawner.arena) == 1:
            return "is only one tile; draw it over the whole arena"
        floor = (spawner.arena & self._terrain.open_tiles) - self._terrain.pits
        for kind, variant in dict.fromkeys(entry for wave in spawner.waves for entry in wave):
            if not len(floor.fitting(self._definitions[definition_name(kind, variant)].size)):
                return f"has no floor on which a {kind} would fit"
        return None

    def _add_group(self, entry: MapObject, settings: GroupSettings) -> None:
        usual = self._survey.library.combat.max_attackers
        tokens = usual if settings.max_attackers is None else settings.max_attackers
        self.groups[entry.id] = Group(tokens, settings.alert_tiles)
        if settings.max_attackers == 0:
            self._survey.warnings.append(f"{self._survey.origin(entry)}: {NO_TOKENS}")

    def _waves(self, text: str, origin: Origin) -> tuple[tuple[tuple[str, str], ...], ...]:
        waves = (tuple(self._wave(wave, origin)) for wave in parsed_waves(text))
        return tuple(wave for wave in waves if wave) or _refuse(origin, "waves names no enemy")

    def _wave(self, counts: Iterable[tuple[str, int]], origin: Origin) -> Iterator[tuple[str, str]]:
        library = self._survey.library
        for name, count in counts:
            kind = match(name, library.kinds) or match(name.removesuffix("s"), library.kinds)
            if kind is None:
                _refuse(
                    origin, f'kind "{name}" in waves is unknown; {suggestion(name, library.kinds)}'
                )
            if count > MOST_IN_A_WAVE:
                _refuse(origin, f"waves has more than the limit of {MOST_IN_A_WAVE} of one kind")
            variant = library.add_variant(self._definitions, kind, Node({}, origin))
            yield from [(kind, variant)] * count


def spawner_of(barrier: MapObject, survey: Survey) -> MapObject | None:
    """The one that it names, or else the nearest."""
    named, tile = lookup(barrier.properties, "spawner") or "0", barrier.shape.tile()
    own = (
        s for s in survey.objects("spawner") if named == "0" or match(named, [s.name, str(s.id)])
    )
    return min(own, key=lambda spawner: steps_to(spawner.shape.tile(), 1, tile), default=None)


def _refuse(origin: Origin, cause: str) -> NoReturn:
    raise InputError(f"{origin}: {cause}")
