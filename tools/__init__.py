"""The project's tools. Each is run from the checkout, as `python -m tools.FOLDER.NAME`."""
