import re


def spliced(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


def break_before(text: str, at: int) -> str:
    """The line ending and the indentation that come just before a place, if it starts a line."""
    found = re.search(r"\r?\n[ \t]*\Z", text[max(0, at - 200) : at])
    return found[0] if found else ""


def fits(value: str, sort: str) -> bool:
    """Whether a property of one of Tiled's types can hold a value."""
    patterns = {"int": r"-?\d+", "float": r"-?\d+(\.\d+)?", "bool": "true|false", "string": ".*"}
    return sort in patterns and bool(re.fullmatch(patterns[sort], value))
