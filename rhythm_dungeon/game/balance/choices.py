"""Which of their actions the enemies in a game ever chose."""

from rhythm_dungeon.content.levels.stage import Stage
from rhythm_dungeon.engine.definitions.action import ActionSettings
from rhythm_dungeon.engine.world.events import Event, Moment
from rhythm_dungeon.engine.world.frame import Frame


class Choices:
    def __init__(self, stage: Stage) -> None:
        self._actions: dict[str, dict[str, ActionSettings]] = {}
        """By kind, with those that the map's objects add."""
        for name, definition in stage.rules.enemies.items():
            self._actions.setdefault(name.partition("(")[0], {}).update(definition.actions)
        self._kinds = {placement.id: placement.kind for placement in stage.level.placements}
        self._chosen: set[tuple[str, str | None]] = set()

    def add(self, frame: Frame) -> None:
        for body in frame.awake:
            self._kinds[body.id] = body.traits.kind
            self._chosen.add((body.traits.kind, body.action))
        for event in frame.events:
            if event.moment is Moment.MERGE:
                self._add_merge(event)

    def by_kind(self) -> dict[str, dict[str, bool]]:
        """For each kind that woke, whether each of its actions was chosen."""
        return {
            kind: {name: (kind, name) in self._chosen for name in self._actions.get(kind, ())}
            for kind, _ in self._chosen
        }

    def _add_merge(self, event: Event) -> None:
        """It takes no time, so no frame shows it in hand, and its result may merge unseen."""
        kind = self._kinds.get(event.who, "")
        for name, action in self._actions.get(kind, {}).items():
            if action.type == "merge" and event.by is not None:
                self._chosen.add((kind, name))
                self._kinds.setdefault(event.by, action.offspring[0])


def add_choices(known: dict[str, dict[str, bool]], more: dict[str, dict[str, bool]]) -> None:
    for kind, actions in more.items():
        own = known.setdefault(kind, {})
        own |= {name: chosen or own.get(name, False) for name, chosen in actions.items()}
