"""A class's marks as the gradebook, the exports, the leaderboard and the LMS show them.

All of them start from `standing.progress_of_all`, and none holds a rule of marking.
"""
