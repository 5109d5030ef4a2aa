"""Keys and controller buttons: what they are called, what they do, and how that is changed."""
