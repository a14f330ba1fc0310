"""The `editgate` command."""

from __future__ import annotations

import sys

from editgate.cli.failures import guarded


def main() -> None:
    sys.exit(guarded(_dispatch, sys.argv[1:]))


def _dispatch(arguments: list[str]) -> int:
    # Importing click would add half again to the time of a small check.
    if arguments == ["check"]:
        from editgate.cli.checking import Request, run_check

        return run_check(Request())
    if arguments == ["hook"]:
        from editgate.agents import hook

        return hook.run()
    from editgate.cli.group import run

    return run(arguments)


if __name__ == "__main__":
    main()
