"""Makes packs, and what Tiled needs to edit them."""
