"""The more a pipe holds, the further its writer gets ahead. Only Linux lets that be chosen."""

from __future__ import annotations

import sys
from contextlib import suppress

from editgate import limits


def widen(end: int) -> None:
    """A user's pipes have a quota, past which this one stays as it is."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import fcntl

            fcntl.fcntl(end, fcntl.F_SETPIPE_SZ, limits.MIB)
