"""One line on a terminal that says what is being waited for, and then vanishes."""

from __future__ import annotations

import os
from _thread import allocate_lock  # A check without types need not import `threading`.
from contextlib import suppress
from typing import TextIO

from editgate.reports.messages import printable

_USUAL_COLUMNS = 80


class StatusLine:
    """Any thread may call it. It starts no thread, which would make forking a parser unsafe."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream if stream and stream.isatty() else None
        self._lock = allocate_lock()
        self._text = ""

    def __enter__(self) -> StatusLine:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if self._text:
                self._draw("")
            self._stream = None

    def say(self, text: str) -> None:
        with self._lock:
            self._text = printable(text)
            self._draw(self._text)

    def redraw(self) -> None:
        with self._lock:
            if self._text:
                self._draw(self._text)

    def _draw(self, text: str) -> None:
        """Spaces wipe the last text on any terminal. A line that wrapped could not be wiped."""
        if self._stream is None:
            return
        with suppress(OSError):
            columns = os.get_terminal_size(self._stream.fileno()).columns or _USUAL_COLUMNS
            encoding = self._stream.encoding
            shown = text.encode(encoding, "backslashreplace").decode(encoding)
            self._stream.write(f"\r{_fitted(shown, columns - 1)}\r")
            self._stream.flush()


def _fitted(text: str, cells: int) -> str:
    if text.isascii():
        return text[:cells].ljust(cells)
    from rich.cells import set_cell_size

    return set_cell_size(text, cells)
