"""This plug-in is on in every level that is played with its pack."""

from rhythm_dungeon.plugins import Director, Event, Listener, Moment


class Example(Listener):
    """Pays a bounty for each enemy that the player kills on a downbeat."""

    def hear(self, director: Director, event: Event) -> None:
        by_player = event.by == director.player.id
        if event.moment is Moment.DIED and by_player and director.bar_beat == 0:
            director.award(50)
            # The feedback cue `custom/example` can give this a look and a sound.
            director.announce("example", amount=50)
