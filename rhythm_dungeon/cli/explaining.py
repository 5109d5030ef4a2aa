"""What `simulate --explain` prints."""

from collections.abc import Iterator

from rhythm_dungeon.content.settings.origins import Setting
from rhythm_dungeon.engine.world.frame import Frame
from rhythm_dungeon.errors import InputError
from rhythm_dungeon.game.explaining import beat_lines, setting_lines
from rhythm_dungeon.game.reports import explanation
from rhythm_dungeon.game.run import Run

_MOST_IDS_LISTED = 20


class Subject:
    """The enemy that is being explained. It may not be born until later."""

    def __init__(self, run: Run, id_: int) -> None:
        run.explain()
        self._run = run
        self._id = id_
        self.seen = False
        if id_ < run.stage.level.first_free_id and id_ not in run.world.enemies:
            raise self.missing()

    def fields(self, frame: Frame) -> dict[str, object]:
        return {"explain": explanation(frame.minds.get(self._id), self._settings_once())}

    def lines(self, frame: Frame) -> Iterator[str]:
        if settings := self._settings_once():
            yield f"settings of enemy {self._id}"
            yield from setting_lines(settings)
        for body in frame.enemies:
            if body.id == self._id:
                yield from beat_lines(frame.beat, body, frame.minds.get(self._id))
        for event in frame.events:
            if event.who == self._id and event.moment in ("died", "merge"):
                end = "died" if event.moment == "died" else f"merged into enemy {event.by}"
                yield f"beat {frame.beat}: enemy {self._id} {end}"

    def missing(self) -> InputError:
        placed = [f"{each.id} ({each.kind})" for each in self._run.stage.level.placements]
        more = ", ..." if len(placed) > _MOST_IDS_LISTED else ""
        known = ", ".join(placed[:_MOST_IDS_LISTED]) or "none"
        return InputError(f"--explain: there is no enemy {self._id}; the map has {known}{more}")

    def _settings_once(self) -> dict[str, Setting]:
        if self.seen or self._id not in self._run.world.enemies:
            return {}
        self.seen = True
        return self._run.settings(self._id)
