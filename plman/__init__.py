"""Python's way into the game."""
