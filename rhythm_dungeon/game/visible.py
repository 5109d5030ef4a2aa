"""These functions say what a player can see at an instant, given the beats that have run.

The window draws through them, and the bots with human limits look through them.
"""

from collections.abc import Sequence
from dataclasses import replace

from rhythm_dungeon.engine.basics.tiles import steps_to, toward
from rhythm_dungeon.engine.world.bodies import Gait
from rhythm_dungeon.engine.world.frame import Body, Frame, Mark
from rhythm_dungeon.engine.world.threats import Style
from rhythm_dungeon.game.conductor import PlayedBeat

VIEW_TILES = (20, 11.25)
"""The window shows about this many tiles across and down, at its default zoom."""


def heard_beat(played: Sequence[PlayedBeat], position: float) -> PlayedBeat:
    """Returns the last beat that has both run and sounded by `position`, or else the first."""
    return next((each for each in reversed(played) if each.frame.beat <= position), played[0])


def visible_frame(played: Sequence[PlayedBeat], position: float) -> Frame:
    """Returns what the window shows at `position`. `played` has the latest beats, oldest first.

    That is the frame of the beat last heard. When the next beat is audible but has not run, because
    its press is late, it is that frame's `forecast`.
    """
    frame = heard_beat(played, position).frame
    return forecast(frame) if is_overdue(frame, position) else frame


def is_overdue(frame: Frame, position: float) -> bool:
    """Tells whether the beat after the last one heard is audible, and still waits for its press."""
    return frame.outcome is None and position >= frame.beat + 1


def forecast(frame: Frame) -> Frame:
    """Returns as much of the next frame as is settled before its command is known.

    Enemies and shots have landed, and have no new arrows yet. A poised enemy is still poised. Marks
    have counted down, and the traps' new marks have joined them. A mark with `in_beats` 0 is
    falling now, and hurts if the late press leaves the hero on it. As on any frame, the hero can
    still cancel a mark by stopping its owner, or draw a tracking mark along.
    """
    return replace(
        frame,
        beat=frame.beat + 1,
        awake=tuple(body if body.next == body.tile else _landed(body) for body in frame.awake),
        marks=tuple(replace(m, in_beats=m.in_beats - 1) for m in (*frame.marks, *frame.coming)),
        coming=(),
        missiles=tuple(replace(missile, tile=missile.next) for missile in frame.missiles),
        events=(),
    )


def is_mark_seen(mark: Mark, heard: Frame, latest: Frame) -> bool:
    """Returns whether a mark shows. Darkness hides none that the hero could reach in a beat."""
    if not (heard.sight and latest.sight):
        return True
    if mark.style is Style.TOUCH:
        return mark.by in heard.sight.shown or mark.by in latest.sight.shown
    reach = max(latest.player.dodge_tiles, 1)
    return mark.tile in latest.sight.visible or steps_to(mark.tile, 1, latest.player.tile) <= reach


def _landed(body: Body) -> Body:
    facing = toward(body.tile, 1, body.next) if body.gait is Gait.WALK else body.facing
    return body._replace(tile=body.next, facing=facing)
