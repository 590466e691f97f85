"""Compiles the learners' inner loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function) -> Function:
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:  # A service may have no folder in which to keep the result.
        return cast(Function, njit(function))
