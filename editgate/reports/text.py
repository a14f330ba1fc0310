"""The report for people, as lines of styled pieces that can be drawn with or without colour."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from editgate.model.report import Finding, Report
from editgate.reports.grouping import SEE_ALL, also_in, by_cause
from editgate.reports.messages import place, printable, silenced, summary

Line = list[tuple[str, str]]
"""Pieces of text, each with a rich style."""

_COLOURS = {"error": "bold red", "warning": "bold yellow"}
_FRAME = "bold blue"
_EXCERPT = 110
_NAMED = 20


def render(report: Report) -> str:
    return plain(lines(report))


def plain(styled: Iterable[Line]) -> str:
    return "".join("".join(text for text, _ in line) + "\n" for line in styled)


def lines(report: Report, columns: int | None = None) -> Iterator[Line]:
    for group in by_cause(report.findings):
        yield from finding_lines(group, columns, in_full=report.in_full)
        yield []
    by_reason: dict[str, list[str]] = {}
    for file in report.unverified:
        by_reason.setdefault(file.reason, []).append(file.path)
    for reason, paths in by_reason.items():
        named = paths if report.in_full else paths[:_NAMED]
        more = len(paths) - len(named)
        for path in named + [f"{more:,} more ({SEE_ALL})"] * (more > 0):
            yield [("unverified", "bold yellow"), (printable(f": {path}: {reason}"), "")]
    for note in report.notes:
        yield [("note", "bold cyan"), (f": {printable(note)}", "")]
    verdict, _, rest = summary(report).partition(". ")
    colour = (
        "red" if report.blocked else "yellow" if report.findings or report.unverified else "green"
    )
    last = [(verdict + "." * bool(rest), f"bold {colour}"), (f" {rest}" * bool(rest), "")]
    if report.findings:
        last.append(
            (
                f" More: editgate explain {printable((report.errors or report.findings)[0].rule)}",
                "dim",
            )
        )
    yield last


def finding_lines(
    group: Sequence[Finding], columns: int | None = None, *, in_full: bool = False
) -> Iterator[Line]:
    """Draws the first of some findings that share a cause."""
    finding = group[0]
    colour, cause = _COLOURS[finding.severity], finding.cause
    width = len(str(max(finding.line, cause.line if cause else 0)))
    margin = " " * width
    # A source line that wrapped would part from its carets.
    room = max(columns - width - len(" | ......"), 10) if columns else _EXCERPT
    yield [
        (printable(f"{finding.severity}[{finding.rule}]"), colour),
        (f": {printable(finding.message)}", "bold"),
    ]
    yield [(f"{margin}--> ", _FRAME), (place(finding), "")]
    yield [(f"{margin} |", _FRAME)]
    elsewhere = cause is not None and cause.path != finding.path
    same_line = (
        cause is not None and cause.side == "after" and cause.line == finding.line and not elsewhere
    )
    shown: list[Line] = []
    if cause and not same_line:
        sign, style = ("-", "red") if cause.side == "before" else ("+", "green")
        shown = [
            [
                (f"{cause.line:>{width}} ", _FRAME),
                (f"{sign} {_excerpt(cause.text, 1, 1, room)[0]}".rstrip(), style),
            ]
        ]
    first = (
        cause is not None
        and not elsewhere
        and cause.line <= finding.line + (cause.side == "before")
    )
    gap: Line = [(f"{margin} :", _FRAME)]
    if shown and first:
        yield from (*shown, gap)
    text, start, length = _excerpt(finding.text, finding.column, finding.width, room)
    yield [(f"{finding.line:>{width}} |", _FRAME), (f" {text}".rstrip(), "")]
    yield [
        (f"{margin} | ", _FRAME),
        (f"{' ' * start}{'^' * length} {finding.label}".rstrip(), colour),
    ]
    if shown and cause and not first:
        yield (
            [(f"{margin}--> ", _FRAME), (printable(f"{cause.path}:{cause.line}"), "")]
            if elsewhere
            else gap
        )
        yield from shown
    shows_hunk = finding.rule in ("unbalanced-delimiter", "syntax-error")
    for title, rows in (
        ("hunk", [cause.hunk] if cause and shows_hunk else []),
        ("also", also_in(group, in_full=in_full)),
        ("note", [silenced(finding)]),
        ("help", [finding.help]),
    ):
        if any(rows):
            yield [(f"{margin} = ", _FRAME), (title, "bold"), (f": {printable(rows[0])}", "")]
            yield from ([(f"{margin}   {row}", "")] for row in rows[1:])


def _excerpt(line: str, column: int, width: int, room: int) -> tuple[str, int, int]:
    """The part of a line around a column, with the cell where the marked text starts, and its size."""
    for size in range(min(room, _EXCERPT), 0, -1):  # Tabs and wide characters take more room.
        start = max(0, column - 1 - size // 2) if len(line) > size else 0
        end = start + size
        mark_end = min(column - 1 + width, end)
        pieces = (line[start : column - 1], line[column - 1 : mark_end], line[start:end])
        lead, marked, whole = (printable(piece.replace("\t", "    ")) for piece in pieces)
        if room == _EXCERPT or _cells(whole) <= room:
            break
    dots = "..." * bool(start)
    return dots + whole + "..." * (end < len(line)), _cells(dots + lead), max(1, _cells(marked))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
