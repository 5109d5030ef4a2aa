"""The title screen, and the pages that its menu leads to."""
