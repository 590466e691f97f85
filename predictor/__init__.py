"""How hard a maze is, and how a learner is doing."""
