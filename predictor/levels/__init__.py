"""Ability levels for students, and ratings that follow them, after Mullier's tutorial supervisor.

    results ─> yardstick ─> scores ─> Kohonen map ─> level ─> recommended difficulty
                               └────> fuzzy rule ─> suggested rating

Only `fitting` and `kohonen` need NumPy, so that a page can use the rest. See docs/levels.md.
"""
