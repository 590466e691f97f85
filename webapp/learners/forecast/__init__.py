"""The outcome forecast on the site.

`history` reads a course as it stood on a day, `weekly` gives that to `predictor.forecast` and
stores each finished week, and `outlook` reads those for the pages. Only `history` and what imports
it load NumPy.
"""
