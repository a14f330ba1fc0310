"""The one place where exceptions become messages and exit statuses."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise

from editgate.errors import CannotCheck

PASSED, BLOCKED, CANNOT_CHECK, INTERRUPTED = 0, 1, 2, 130


class ClosedPipe(Exception):
    """Whoever was reading stdout has gone."""


def guarded(command: Callable[[list[str]], int], arguments: list[str]) -> int:
    if sys.stdout is None:  # The caller closed it.
        sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Ending as for Ctrl-C stops child processes and removes temporary files.
    known = [getattr(signal, name) for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal))]
    try:
        for number in known:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
        return _status_of(command, arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:  # What is left is only tidying up, which a signal must not turn into a traceback.
        for number in known:
            signal.signal(number, signal.SIG_IGN)


def _status_of(command: Callable[[list[str]], int], arguments: list[str]) -> int:
    try:
        status = command(arguments)
        sys.stdout.flush()
        return status
    except CannotCheck as error:
        failure = error
    except (BrokenPipeError, ClosedPipe):
        _abandon_stdout()
        return CANNOT_CHECK
    except OSError as error:
        _abandon_stdout()
        what = f"{error.filename}: " if error.filename else ""
        failure = CannotCheck("system", f"{what}{error.strerror or error}.")
    except MemoryError:
        failure = CannotCheck("system", "There is not enough memory to check this change.")
    except Exception as error:
        if os.environ.get("EDITGATE_DEBUG"):
            raise
        message = (
            f"This is a bug in editgate: {error!r}; set EDITGATE_DEBUG=1 for a traceback to report."
        )
        failure = CannotCheck("bug", message)
    with suppress(OSError):
        print(_describe(failure, arguments), file=sys.stderr)
    return CANNOT_CHECK


@contextmanager
def already_written() -> Iterator[None]:
    """Status 2 says that no file changed, so failing to print what was done must not give it."""
    try:
        yield
        sys.stdout.flush()
    except (OSError, SystemExit):  # rich exits when it meets a closed pipe.
        _abandon_stdout()
        with suppress(OSError):  # Unbuffered, or a full stderr would fail again at exit.
            os.write(2, b"editgate: The change was written, but its report could not be printed.\n")


def _abandon_stdout() -> None:
    """Python flushes stdout again as it exits, and would print a second failure."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _describe(failure: CannotCheck, arguments: list[str]) -> str:
    from editgate.reports.messages import json_text, printable, printable_lines

    if "--format=json" in arguments or ("--format", "json") in pairwise(arguments):
        detail = {"detail": failure.detail} if failure.detail else {}
        return json_text({"error": {"kind": failure.kind, "message": failure.message, **detail}})
    return f"editgate: {printable(failure.message)}\n{printable_lines(failure.detail)}".rstrip()
