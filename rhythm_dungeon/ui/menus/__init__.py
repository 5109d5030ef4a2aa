"""Parts that any screen can be made of."""
