"""`new plugin` copies one of these files, which are named for their seams, into a pack.

It renames the class `Example`, and `example` in the docstring, which says how data uses it.
"""
