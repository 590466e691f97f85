"""A blueprint for each area of the site."""

from webapp.views import account, ladder, leaderboard, practice, staff, submissions, workbench

BLUEPRINTS = [
    area.blueprint
    for area in (account, ladder, leaderboard, practice, staff, submissions, workbench)
]
