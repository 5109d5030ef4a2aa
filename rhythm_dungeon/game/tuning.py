"""The tuner turns a designer's change into an order, and refuses one that an enemy cannot take."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.content.levels.loader import LoadedLevel
from rhythm_dungeon.content.library import Library
from rhythm_dungeon.content.settings.layers import (
    TUNED,
    OverrideLayer,
    parse_variant_label,
    variant_label,
)
from rhythm_dungeon.content.settings.nodes import (
    Node,
    Origin,
    Setting,
    merge_nodes,
    parse_setting,
    trace_settings,
)
from rhythm_dungeon.engine.basics.region import Region
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.engine.definitions.enemy import EnemyDefinition
from rhythm_dungeon.engine.definitions.level import Placement, Role
from rhythm_dungeon.engine.definitions.rules import definition_name
from rhythm_dungeon.engine.definitions.settings import flatten_settings
from rhythm_dungeon.engine.movement.spawning import needed_links, placement_of
from rhythm_dungeon.engine.orders import Tune, Tuning
from rhythm_dungeon.engine.world.world import World
from rhythm_dungeon.errors import InputError, Problems, suggestion


@dataclass(frozen=True)
class Tuner:
    """Holds the enemies' settings after all tuning so far, even tuning that is still queued."""

    loaded: LoadedLevel
    library: Library
    definitions: dict[str, EnemyDefinition]
    variants: dict[int, str] = field(default_factory=dict)
    """This maps the id of each enemy that was tuned by itself to its variant."""

    @classmethod
    def of(cls, loaded: LoadedLevel) -> "Tuner":
        return cls(loaded, loaded.library, dict(loaded.rules.enemies))

    def settings(self, world: World, scope: int | str) -> dict[str, Setting]:
        """Returns one enemy's or one kind's settings by dotted key, each with its origin."""
        if isinstance(scope, int):
            enemy = self._enemy(world, scope)
        else:
            enemy = Placement(0, self._kind(scope), (0, 0))
        node = self.library.settings_of(enemy.kind, self._layers(enemy))
        return trace_settings(self.definitions[definition_name(enemy.kind, enemy.variant)], node)

    def tuned(self, world: World, tuning: Tuning) -> tuple["Tuner", Tune]:
        """Returns a tuner with the change made, and the order for it, or raises InputError."""
        if isinstance(tuning.scope, int):
            library, (redefined, variants) = (
                self.library,
                self._tune_enemy(world, tuning.scope, tuning),
            )
            enemy = self._enemy(world, tuning.scope)
            affected = [(enemy, replace(enemy, variant=variants[enemy.id]))]
        else:
            (library, redefined), variants = self._tune_kind(world, tuning.scope, tuning), {}
            # Even the fallen count, or the map would not load with the change saved.
            affected = [(enemy, enemy) for enemy in self._all_enemies(world)]
        changed = {name: new for name, new in redefined.items() if self._differs(name, new)}
        definitions, problems = self.definitions | changed, Problems()
        for before, after in affected:
            old = self.definitions[definition_name(before.kind, before.variant)]
            new = definitions[definition_name(after.kind, after.variant)]
            needs_links = isinstance(tuning.scope, int) or after.id < world.level.first_free_id
            for cause in _objections(world, after, old, new, needs_links) if new is not old else ():
                problems.add(f"enemy {after.id} ({after.kind})", cause)
        problems.raise_any()
        tuner = Tuner(self.loaded, library, definitions, self.variants | variants)
        return tuner, Tune(tuning, changed, variants)

    def _tune_enemy(
        self, world: World, id_: int, tuning: Tuning
    ) -> tuple[dict[str, EnemyDefinition], dict[int, str]]:
        """Redefines one enemy, and its minions too, as they would have been born like it."""
        enemy, redefined = self._enemy(world, id_), dict[str, EnemyDefinition]()
        change = _parse_change(tuning, self.definitions[definition_name(enemy.kind, enemy.variant)])
        layers = self._layers(enemy)
        if len(layers) > 1 and layers[-1].kind == enemy.kind:
            change = merge_nodes(layers.pop().overrides, change)
        layers.append(OverrideLayer(enemy.kind, change))
        minions = (self._enemy(world, e.id) for e in world.enemies.values() if e.master == id_)
        family = [enemy, *(minion for minion in minions if minion.variant == enemy.variant)]
        label = variant_label(layers)
        for member in family:
            self.library.define(redefined, member.kind, label, layers)
        return redefined, {member.id: label for member in family}

    def _tune_kind(
        self, world: World, name: str, tuning: Tuning
    ) -> tuple[Library, dict[str, EnemyDefinition]]:
        kind = self._kind(name)
        library = self.library.changed(kind, _parse_change(tuning, self.library.kinds[kind]))
        redefined = dict(library.kinds)
        for enemy in self._all_enemies(world):
            if definition_name(enemy.kind, enemy.variant) not in redefined:
                library.define(redefined, enemy.kind, enemy.variant, self._layers(enemy))
        return library, redefined

    def _all_enemies(self, world: World) -> Iterator[Placement]:
        """Yields every enemy that has been in the level, is in it, or is still to come."""
        level = world.level
        living = map(placement_of, world.enemies.values())
        for enemy in (*level.placements, *living, *(each.placement for each in world.arrivals)):
            yield replace(enemy, variant=self.variants.get(enemy.id, enemy.variant))
        for spawner in level.spawners.values():
            for kind, variant in dict.fromkeys(each for wave in spawner.waves for each in wave):
                yield Placement(world.next_id, kind, spawner.centre, variant, source=spawner.id)

    def _kind(self, name: str) -> str:
        kind = match(name, self.library.kinds)
        if kind is None:
            raise InputError(f'enemy "{name}" is unknown; {suggestion(name, self.library.kinds)}')
        return kind

    def _enemy(self, world: World, id_: int) -> Placement:
        if id_ not in world.enemies:
            raise InputError(f"there is no enemy {id_} on beat {world.beat}")
        enemy = placement_of(world.enemies[id_])
        return replace(enemy, variant=self.variants.get(id_, enemy.variant))

    def _layers(self, enemy: Placement) -> list[OverrideLayer]:
        place = f"{display_path(self.loaded.tiled.path)}: object {enemy.source or enemy.id}"
        return parse_variant_label(enemy.variant, enemy.kind, Origin(place))

    def _differs(self, name: str, new: EnemyDefinition) -> bool:
        old = self.definitions.get(name)
        return old is None or flatten_settings(old) != flatten_settings(new)


def _objections(
    world: World, enemy: Placement, old: EnemyDefinition, new: EnemyDefinition, needs_links: bool
) -> Iterator[str]:
    """Yields the reasons why an enemy that is already in a level cannot take valid new settings.

    Unless it `needs_links`, it makes do without a route or an area, as those born in play do.
    """
    for name in ("size", "flies", "statuses"):
        if getattr(old, name) != getattr(new, name):
            yield f"{name} cannot change in play; change it in its file"
    if not needs_links:
        return
    links, level = enemy.links, world.level
    needed_before = needed_links(world.vocabulary, old)
    needs = {k: v for k, v in needed_links(world.vocabulary, new).items() if k not in needed_before}
    for link, setting in needs.items():
        if getattr(links, link) is None:
            yield f"{setting} needs a {link}, and it has none; draw one in the map"
    if "route" in needs and links.route is not None:
        floor = _standable_tiles(world, new)
        if blocked := [tile for tile in level.routes[links.route].tiles if tile not in floor]:
            x, y = blocked[0]
            yield f"cannot follow its route (object {links.route}) at tile {x},{y}"
    if new.movement == "stand_ground" != old.movement and links.boundary is not None:
        ground = level.boundaries[links.boundary].fitting(new.size)
        if enemy.tile not in ground:
            yield f"its spawn is off the ground that it would keep (boundary {links.boundary})"


def _standable_tiles(world: World, definition: EnemyDefinition) -> Region:
    """Returns the tiles that an enemy could ever stand on, counting doors as open."""
    level = world.level
    fixtures = (thing for thing in level.things if thing.blocks and thing.role is not Role.DOOR)
    tiles = level.terrain.passable(definition.flies) - Region.of(thing.tile for thing in fixtures)
    return tiles.fitting(definition.size)


def _parse_change(tuning: Tuning, definition: EnemyDefinition) -> Node:
    """Parses a tuning into a settings layer, like those that `--set` and Tiled give."""
    keys, problems = [key.strip() for key in tuning.setting.split(".")], Problems()
    if not all(keys):
        raise InputError(f'{TUNED}: "{tuning.setting}" should look like actions.strike.weight')
    if len(keys) > 2 and match(keys[0], ["actions"]) and not match(keys[1], definition.actions):
        hint = suggestion(keys[1], definition.actions)
        raise InputError(f'{TUNED}: the action "{keys[1]}" is unknown; {hint}')
    change = parse_setting(keys, tuning.value, TUNED.place, problems)
    problems.raise_any()
    return change
