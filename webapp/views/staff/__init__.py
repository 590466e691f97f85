"""The pages of a course's teachers and assistants."""
