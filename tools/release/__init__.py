"""These tools record the formats and public names that a release must keep."""
