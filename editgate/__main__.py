"""The `editgate` command."""

from __future__ import annotations

import gc
import sys


def main() -> None:
    # Collecting while modules load, and again at exit, would add a tenth to a small check.
    gc.set_threshold(50_000)
    from editgate.cli.failures import guarded

    status = guarded(_dispatch, sys.argv[1:])
    gc.freeze()
    sys.exit(status)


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
