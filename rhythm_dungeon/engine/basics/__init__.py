"""The rules are built on these tiles, regions, fixed-point numbers, random draws and registries."""
