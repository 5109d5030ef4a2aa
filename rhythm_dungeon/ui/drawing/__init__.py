"""Every screen draws with these sprites, fonts and canvases, and a level also with the camera."""
