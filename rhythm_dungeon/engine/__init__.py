"""The rules. Nothing here touches a window, a sound device, a file or the wall clock."""
