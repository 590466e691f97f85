"""Python's way into the game. `plman.environment` is the place to start."""

__version__ = "0.1.0"
