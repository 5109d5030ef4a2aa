"""These tools measure the game. docs/performance.md gives their methods and results."""
