"""A status shows as a cover over its bearer's tile, a sign in its corner, a tint and a pose."""

from collections.abc import Mapping, Sequence

from rhythm_dungeon.engine.definitions.feedback import Hue, picture_sprite
from rhythm_dungeon.engine.definitions.status import StatusDefinition
from rhythm_dungeon.engine.world.bodies import ActiveStatus
from rhythm_dungeon.ui.drawing.camera import TileCanvas
from rhythm_dungeon.ui.drawing.palette import WHITE, faded
from rhythm_dungeon.ui.drawing.sprites import ART_PIXELS, Pose
from rhythm_dungeon.ui.play.poses import Figure

Looks = Mapping[str, StatusDefinition]

_FADING_BEATS = 2
"""A status's pictures fade between the beats when it has no more than this many left."""
_FADED_OPACITY = 0.35
_OWN_POSES = (Pose.WINDUP, Pose.STRIKE, Pose.DEATH)
_SIGN_RISE_PIXELS = 3


def status_tint(looks: Looks, statuses: Sequence[ActiveStatus]) -> Hue | None:
    """Returns the tint of the latest status that has one."""
    tints = (looks[each.name].tint for each in reversed(statuses) if each.name in looks)
    return next(filter(None, tints), None)


def with_status_poses(looks: Looks, figure: Figure, statuses: Sequence[ActiveStatus]) -> Figure:
    """Returns a figure that first tries its statuses' poses, unless it attacks or has died."""
    if not statuses or figure.pose in _OWN_POSES:
        return figure
    known = (looks[each.name] for each in reversed(statuses) if each.name in looks)
    return figure._replace(named=(*(name for look in known for name in look.pose), *figure.named))


def status_icon(status: StatusDefinition) -> str:
    """Returns the sprite that stands for a status on the HUD and in the legend."""
    return picture_sprite(status.sign or status.cover or "spark")


def draw_statuses(
    tile_canvas: TileCanvas,
    looks: Looks,
    figure: Figure,
    statuses: Sequence[ActiveStatus],
    beat: int,
    beat_phase: float,
) -> None:
    """Draws every cover, and one sign low on the right: off the face, and over no health bar.

    Several signs take turns, a beat each.
    """
    known = [(each, looks[each.name]) for each in statuses if each.name in looks]
    camera, put, art = tile_canvas.camera, tile_canvas.canvas.put, tile_canvas.art
    left, top, side, _ = box = camera.box(figure.spot, figure.size)
    for status, look in known:
        if look.cover:
            colour = faded(WHITE, _opacity(status, beat, beat_phase))
            put(art.picture(picture_sprite(look.cover), beat_phase), box, colour)
    if signed := [(status, look.sign) for status, look in known if look.sign]:
        status, sign = signed[beat % len(signed)]
        small = ART_PIXELS * (camera.small_zoom if figure.size == 1 else camera.zoom)
        corner = (left + side - small, top + side - small - _SIGN_RISE_PIXELS * camera.zoom)
        colour = faded(WHITE, _opacity(status, beat, beat_phase))
        put(art.picture(picture_sprite(sign), beat_phase), (*corner, small, small), colour)


def _opacity(status: ActiveStatus, beat: int, beat_phase: float) -> float:
    ending = status.until_beat is not None and status.until_beat - beat <= _FADING_BEATS
    return 1 - (1 - _FADED_OPACITY) * beat_phase if ending else 1
