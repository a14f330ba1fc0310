"""Writing to the terminal. rich is imported only when there is something to draw."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TextIO

from editgate import reports
from editgate.model.report import Report

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, TaskID
    from rich.text import Text

_HANGING = 4
_PATIENCE_SECONDS = 0.7
_REDRAW_SECONDS = 0.1


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream.isatty() or bool(os.environ.get("FORCE_COLOR"))


def console(stream: TextIO | None = None) -> Console:
    from rich.console import Console

    stream = stream or sys.stdout
    colour = wants_colour(stream)
    return Console(
        file=stream,
        force_terminal=colour,
        color_system="auto" if colour else None,
        markup=False,
        emoji=False,
        highlight=False,
    )


def show(report: Report, format: str = "text") -> None:
    if format == "text" and (report.findings or report.unverified) and _is_for_eyes(sys.stdout):
        draw(report, console())
    else:
        sys.stdout.write(reports.render(format, report))


def _is_for_eyes(stream: TextIO) -> bool:
    return stream.isatty() or wants_colour(stream)


def draw(report: Report, onto: Console) -> None:
    from rich.text import Text

    from editgate.reports.text import lines

    # Only a real screen has a width. A log that was asked for colour keeps each message on one line.
    columns = onto.width if onto.file.isatty() else None
    for line in lines(report, columns):
        text = Text.assemble(*line)
        rows = _wrapped(text, columns) if columns else [text]
        onto.print(Text("\n").join(rows), soft_wrap=True)


def fitted(line: str, indent: int = 0) -> str:
    """On a screen, the line wrapped to its width, with the later rows indented."""
    import shutil

    columns = shutil.get_terminal_size().columns
    if not sys.stdout.isatty() or (line.isascii() and len(line) <= columns):
        return line
    from rich.text import Text

    return "\n".join(row.plain for row in _wrapped(Text(line), columns, indent))


def _wrapped(text: Text, columns: int, indent: int = _HANGING) -> list[Text]:
    """Breaks only between words, so that a long path stays whole and can be clicked."""
    from rich.cells import cell_len
    from rich.text import Text

    breaks: list[int] = []
    start = previous = 0
    for word in re.finditer(r"\S+", text.plain):
        used = cell_len(text.plain[start : word.end()]) + indent * bool(breaks)
        if used > columns and previous > start and text.plain[start:previous].strip() != "-->":
            start = word.start()
            breaks.append(start)
        previous = word.end()
    rows = list(text.divide(breaks))
    for row in rows:
        row.rstrip()
    # A word that is too long for its row gives up as much of the indent as makes it fit.
    later = (Text(" " * min(indent, columns - row.cell_len)) + row for row in rows[1:])
    return [*rows[:1], *later] or [text]


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Gives a function to call with the work done, its total and the name of the stage.

    The bar appears on a terminal once a run is long, and goes when the work is done.
    """
    due = time.monotonic() + _PATIENCE_SECONDS
    bars: list[tuple[Progress, TaskID]] = []

    def advance(done: int, total: int, stage: str) -> None:
        nonlocal due
        if done == total:
            stack.close()
            bars.clear()
        elif time.monotonic() > due and sys.stderr and sys.stderr.isatty():
            if not bars:
                bar = stack.enter_context(_new_bar())
                bars.append((bar, bar.add_task(stage)))
            bar, task = bars[0]
            bar.update(task, description=stage, completed=done, total=total, refresh=True)
            due = time.monotonic() + _REDRAW_SECONDS

    with ExitStack() as stack:
        yield advance


def _new_bar() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    return Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # A thread that redraws the bar would make forking a parser unsafe.
        redirect_stdout=sys.stdout.isatty(),
    )


def can_ask() -> bool:
    return (
        sys.stdin is not None
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and not os.environ.get("CI")
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.table import Table

    drawn = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        drawn.add_row(*row)
    screen = console()
    screen.width = screen.width if sys.stdout.isatty() else 200
    screen.print(drawn)
