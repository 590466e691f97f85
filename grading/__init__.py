"""From games to marks, and from marks to progress on the ladder."""
