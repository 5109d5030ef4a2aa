"""Definitions are the frozen, validated settings that stay the same while a level is played."""
