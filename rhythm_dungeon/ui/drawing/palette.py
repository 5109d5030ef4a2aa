"""The interface takes these colours from the art's own palette."""

Colour = tuple[int, int, int, int]

WHITE: Colour = (255, 255, 255, 255)
NIGHT: Colour = (23, 20, 37, 255)
INK: Colour = (18, 13, 30, 255)
STONE: Colour = (88, 76, 114, 255)
MIST: Colour = (166, 161, 190, 255)
CREAM: Colour = (255, 243, 176, 255)
GOLD: Colour = (255, 203, 61, 255)
ORANGE: Colour = (249, 134, 44, 255)
RED: Colour = (242, 53, 63, 255)
GREEN: Colour = (112, 218, 84, 255)
CYAN: Colour = (111, 227, 245, 255)
MAGENTA: Colour = (255, 60, 200, 255)
PINK: Colour = (224, 102, 212, 255)
BLUE: Colour = (47, 136, 230, 255)
CRIMSON: Colour = (200, 40, 76, 255)
PURPLE: Colour = (144, 54, 187, 255)
TEAL: Colour = (27, 160, 170, 255)


def faded(colour: Colour, share: float) -> Colour:
    """Returns the colour with its opacity multiplied by `share`, from 0 to 1."""
    return *colour[:3], round(colour[3] * min(max(share, 0), 1))
