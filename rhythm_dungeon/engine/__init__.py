"""The engine holds the rules, and never touches a window, sound device, file or wall clock."""
