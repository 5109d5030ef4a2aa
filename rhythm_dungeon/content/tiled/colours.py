from rhythm_dungeon.content.tiled.maps import Colour


def colour_of(text: str | None) -> Colour | None:
    """From `#rrggbb` or `#aarrggbb`, with or without the `#`."""
    if not text:
        return None
    digits = text.strip().removeprefix("#")
    try:
        alpha, red, green, blue = bytes.fromhex(digits if len(digits) == 8 else f"ff{digits}")
    except ValueError:
        raise ValueError(f'"{text}" is not a colour') from None
    return red, green, blue, alpha
