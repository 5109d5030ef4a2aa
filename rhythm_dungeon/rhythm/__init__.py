"""Music and time: what is audible now, which beat that is, and how near a press came to it."""
