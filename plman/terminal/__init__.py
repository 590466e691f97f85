"""Games in a terminal. Only `drawing`, `screen` and what uses them import Rich."""
