"""Has freed memory go back to the system at once."""

import ctypes
import os
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # of mallopt(3)


def keep_none_in_reserve() -> None:
    """Before Arrow is imported. Left alone, the allocators hold on to a third of a load's peak."""
    os.environ.setdefault("MIMALLOC_PURGE_DELAY", "0")
    if sys.platform == "linux":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_MMAP_THRESHOLD, 3 << 20)
        set_option(_M_TRIM_THRESHOLD, 16 << 20)
        set_option(_M_ARENA_MAX, 1)


def give_back() -> None:
    """After a step that made and dropped many small arrays, which leave holes in the heap."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
