"""Adding, editing and publishing a course's mazes."""
