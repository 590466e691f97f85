"""Runs the engine in child processes, behind the operating-system wall.

    Sandbox ── control socket ──> zygote (engine loaded; sees no program and no seed)
       └────── one socket a child ──> child (forked, confined, used for one submission)

This package imports little, so that a command can start the zygote before its other imports.
"""

from plman.sandbox.client import Sandbox

__all__ = ["Sandbox"]
