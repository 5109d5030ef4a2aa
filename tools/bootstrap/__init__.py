"""What play.py and check.py share. It runs before any install, so on the standard library alone.

`interpreter`, `console` and `handover` run on whichever Python was typed, down to 2.7. That is
why their types are in comments.
"""
