"""Finds plug-ins, and runs a pack's only once the user has allowed them."""
