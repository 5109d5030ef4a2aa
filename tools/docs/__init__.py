"""These tools make the generated parts of the manual."""
