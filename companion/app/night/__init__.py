"""The referee's side of a game night: the lobby, the door, and how the night ended."""
