"""These tools visit every screen of the game, check its layout and take its picture."""
