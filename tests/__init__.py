"""The tests have a folder for each package of the game, plus tools/, end_to_end/ and helpers/."""
