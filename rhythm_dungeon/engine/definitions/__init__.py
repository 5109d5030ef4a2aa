"""Frozen, validated settings: everything that stays the same while a level is played."""
