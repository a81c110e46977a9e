"""Keeping the process's size close to what it uses."""

import ctypes
import sys


def release_freed_memory() -> None:
    """glibc holds on to what NumPy and Ladybug free, where neither Polars nor another thread can use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
