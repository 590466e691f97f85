"""Games on a copy of the original PLMan 2020, and how they differ from ours."""
