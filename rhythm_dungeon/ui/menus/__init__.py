"""Screens are built from these menus, pages, panels and toasts."""
