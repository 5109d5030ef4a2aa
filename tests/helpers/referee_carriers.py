"""These rules judge conveyors, teleporters and blocks, from frames and the level alone."""

OFFSETS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
RIDES = ("carried", "teleported")


def _behind(tile, way):
    return tile[0] - OFFSETS[way][0], tile[1] - OFFSETS[way][1]


def _blocks(frame):
    return {thing.id: thing for thing in frame.things if thing.role == "block"}


def check_carriers(level, last, frame, flyers):
    """Follows everybody through a beat's events. Each ride starts where its rider stood."""
    places = {0: last.player.tile} | {body.id: body.next for body in last.enemies}
    places |= {id_: block.tile for id_, block in _blocks(last).items()}
    rides = {}
    for event in frame.events:
        who, moment = event.who, event.moment
        if moment in (*RIDES, "block_pushed") and who in places:
            assert who not in flyers, f"beat {frame.beat}: {event} moves a flyer"
            again = (who, moment) in rides and who not in dict(last.slides)
            assert not again, f"beat {frame.beat}: {event} is the second"
            rides[who, moment] = places[who], event.tile
            _check_ride(level, last, frame, event, places[who])
        if moment in (*RIDES, "step", "dodge", "jump", "pushed", "block_pushed", "block_returned"):
            places[who] = event.tile
    for (_, moment), (start, end) in rides.items():
        others = [ride for (_, kind), ride in rides.items() if kind == moment]
        assert last.slides or (end, start) not in others, (
            f"beat {frame.beat}: {start} and {end} swapped"
        )
    blocks = _blocks(frame)
    assert blocks.keys() >= _blocks(last).keys(), f"beat {frame.beat}: a block has gone"
    for id_, block in blocks.items():
        assert block.tile == places.get(id_, block.tile), (
            f"beat {frame.beat}: {block} moved without an event"
        )
        others = [t for t in frame.things if t.blocks and t.tile == block.tile and t != block]
        assert not (block.blocks and others), f"beat {frame.beat}: {block} is in {others}"
    ridden = {who for who, _ in rides}
    for id_, tile in [(0, frame.player.tile), *((b.id, b.tile) for b in frame.enemies)]:
        assert id_ not in ridden or tile == places[id_], f"beat {frame.beat}: {id_} went astray"


def _check_ride(level, last, frame, event, start):
    if event.moment == "teleported":
        pad = level.teleporters.get(start)
        assert pad, f"beat {frame.beat}: {event} was on no teleporter"
        assert (pad.id, pad.to) == (event.by, event.tile), f"beat {frame.beat}: {event} is lost"
        moved = frame.events[: frame.events.index(event)]
        stayed = all(e.who != event.who or e.tile in (start, None) for e in moved)
        tiles = {0: last.player.tile} | {e.id: e.tile for e in (*last.enemies, *last.things)}
        bounced = event.who in last.teleported and stayed and tiles[event.who] == start
        assert not bounced, f"beat {frame.beat}: {event} bounced"
        due = [m for m in last.marks if m.tile == event.tile and m.style in ("trap", "blast")]
        assert event.who or all(m.in_beats == 1 for m in due), f"{event} is into {due}"
    else:
        assert start == _behind(event.tile, event.name), f"beat {frame.beat}: {event} jumped"
