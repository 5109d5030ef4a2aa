"""Files to definitions: YAML becomes rules, and Tiled maps become levels."""
