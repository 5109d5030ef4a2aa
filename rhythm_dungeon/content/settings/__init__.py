"""Layered settings that remember where they came from."""
