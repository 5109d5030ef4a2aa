"""What the game remembers between runs, under `home.data_folder()`."""
