"""The course site: pages, API, database and background jobs."""
