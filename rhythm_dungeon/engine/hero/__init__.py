"""This package holds the hero's moves. The table in `commands` names the function of each.

A rule that bots or the window also need is a function over plain values, beside the move that uses
it, so that it can be called with what a frame shows.
"""
