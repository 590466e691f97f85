"""Running a site: logs, health, backups and their commands."""
