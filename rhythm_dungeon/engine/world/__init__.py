"""The changing state, the events that it reports, and the frames that others read."""
