"""Numba kernels: arrays in, arrays out, no English."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import config, njit

from .cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Numba's `njit(nogil=True, cache=True)`, with a cache that may be read-only, damaged or out of date."""
    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    dispatcher: Any = njit(nogil=True)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inner_kernel(function: Function) -> Function:
    """For a kernel that only other kernels call and that makes no array.

    With no wrapper for Python and no reference counting it compiles and runs faster. Its callers' cache holds it.
    """
    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(error_model="numpy", **options)(function))


def summing_kernel(function: Function) -> Function:
    """An inner kernel that may add in any order, so that dot products use the CPU's vector instructions."""
    if config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, njit(error_model="numpy", fastmath={"reassoc", "contract", "nsz"}, **options)(function))
