"""For those who write data: a catalogue, templates, schemas, and edits that keep comments."""
