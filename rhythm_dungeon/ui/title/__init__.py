"""This package holds the title screen, and the pages that its menu leads to."""
