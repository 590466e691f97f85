"""Courses and who is in them: rosters, roles, one-time links and personal data."""
