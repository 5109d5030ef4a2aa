"""These tools build the Tiled project of maps/, and check many maps or floors at once."""
