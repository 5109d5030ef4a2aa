"""These tools serve authors and designers: they check, describe, write and edit packs."""
