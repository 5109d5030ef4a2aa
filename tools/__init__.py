"""These are the project's tools. Run each from the checkout, as `python -m tools.FOLDER.NAME`."""
