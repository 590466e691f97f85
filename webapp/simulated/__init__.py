"""Fills a course with a simulated class, for the demo and for benchmarks.

`predictor.simulation` says who scores what, and when. `programs` really marks a few damaged
versions of each maze's solution, and `loading` stores the one nearest to each score, so that code,
replays and regrades agree with the marks. Its mazes are generated, and never dealt to anyone else.
"""
