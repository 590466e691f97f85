"""The shipped mazes, and tools for those who write their own."""
