"""This bot plays like a beginner: it only steps and strikes, and knows only the current frame."""

from functools import cache

from tests.helpers.referee_geometry import cells, manhattan_distance

STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1), ".": (0, 0)}


def next_move(frame, floor):
    """Returns a move that escapes every mark, and prefers to strike or to close in on an enemy."""
    bodies = {tile: body for body in frame.enemies for tile in cells(body.next, body.size)}
    marked = {(mark.tile, mark.in_beats) for mark in frame.marks}
    last = max((beats for _, beats in marked), default=0)

    def ahead(tile, letter):
        return tile[0] + STEPS[letter][0], tile[1] + STEPS[letter][1]

    def after(tile, letter):
        to = ahead(tile, letter)
        return to if to in floor and to not in bodies else tile

    @cache
    def safe(tile, beats):
        return (tile, beats) not in marked and (
            beats >= last or any(safe(after(tile, letter), beats + 1) for letter in STEPS)
        )

    def score(letter):
        here = frame.player.tile
        end, target = after(here, letter), bodies.get(ahead(here, letter))
        strikes = bool(target) and target.stance != "invulnerable"
        return safe(end, 1), strikes, -min(manhattan_distance(end, tile) for tile in bodies)

    return max(STEPS, key=score)


def dance(room, beats=300):
    """Lets the beginner play until the enemies are gone or the beats run out."""
    floor = set(room.loaded.level.terrain.walkable)
    while room.frame.enemies and room.frame.beat < beats:
        room.play(next_move(room.frame, floor))
