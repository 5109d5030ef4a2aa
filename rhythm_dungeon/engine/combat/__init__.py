"""Combat resolves hits, threats and the groove. It moves nobody, but records pushes to be made."""
