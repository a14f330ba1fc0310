"""The `editgate` command."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Little that a check makes is garbage before its end, and looking for some would add a tenth.
    gc.set_threshold(2_000_000)
    ended: list[int] = []
    atexit.register(_leave, ended)  # The first to be registered runs last.
    from editgate.cli.failures import guarded

    ended.append(guarded(_dispatch, sys.argv[1:]))
    sys.exit(ended[0])


def _leave(ended: list[int]) -> None:
    """Skips freeing every object, a twentieth of a small check. A tracer has yet to save its work."""
    if ended and sys.gettrace() is None:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(ended[0])


def _dispatch(arguments: list[str]) -> int:
    # Importing click would add half again to the time of a small check.
    if arguments[:1] == ["check"]:
        from editgate.cli.checking import run_check
        from editgate.cli.plain_options import request_of

        if request := request_of(arguments[1:]):
            return run_check(request)
    if arguments == ["hook"]:
        from editgate.agents import hook

        return hook.run()
    from editgate.cli.group import run

    return run(arguments)


if __name__ == "__main__":
    main()
