"""Numba kernels: arrays in, arrays out, no English.

The first run after installing waits for these to compile. Numba compiles a function once for each mix of argument
types, and again inside every kernel that reaches it, so indices are int64 throughout and the call trees are shallow.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, njit

from .cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Numba's `njit(nogil=True, cache=True)`, with a cache that may be read-only, damaged or out of date."""
    dispatcher: Any = _compiled(function)
    if dispatcher is not function:
        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def allocating_kernel(function: Function) -> Function:
    """For a kernel that only other kernels call. It needs no wrapper for Python, and its callers' cache holds it."""
    return _compiled(function, no_cpython_wrapper=True)


def inlined_kernel(function: Function) -> Function:
    """The same for a short one round a large callee, which would otherwise be optimised one more time."""
    return _compiled(function, no_cpython_wrapper=True, inline="always")


def inner_kernel(function: Function) -> Function:
    """The same for one that makes no array. With no reference counting it compiles and runs faster still."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=False)


def summing_kernel(function: Function) -> Function:
    """An inner kernel that may add in any order, so that dot products use the CPU's vector instructions."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=False, fastmath={"reassoc", "contract", "nsz"})


def _compiled(function: Function, **options: Any) -> Function:
    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    plain: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    return cast(Function, njit(**plain, **options)(function))
