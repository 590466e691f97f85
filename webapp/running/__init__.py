"""Running a course: its settings, extensions, exams, labs, overrides and regrades."""
