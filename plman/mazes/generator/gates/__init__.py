"""The kinds of puzzle. Each draws itself, creates its entities and plans its own crossing."""
