"""The storage package keeps saves, replays, progress and settings under `home.data_folder()`."""
