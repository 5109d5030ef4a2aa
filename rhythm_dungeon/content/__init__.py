"""The content package loads files: YAML becomes rules, and Tiled maps become levels."""
