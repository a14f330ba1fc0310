"""Sends a report to the terminal, to a file, and to the CI job that asked for it."""

from __future__ import annotations

import io
import os
import sys

from editgate import reports
from editgate.cli import terminal
from editgate.errors import CannotCheck
from editgate.model.report import Report


def deliver(report: Report, format: str, file: str | None, *, in_ci: bool) -> None:
    on_github = in_ci and bool(os.environ.get("GITHUB_ACTIONS"))
    if file:
        _write(file, reports.render(format, report), "w")
    if on_github and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        _write(summary, reports.render("markdown", report), "a")
    if on_github and (outputs := os.environ.get("GITHUB_OUTPUT")):
        counts = (
            f"{name}={len(getattr(report, name))}\n"
            for name in ("errors", "warnings", "unverified")
        )
        _write(outputs, f"verdict={report.verdict}\n{''.join(counts)}", "a")
    shown = "text" if file else format
    shown = "github" if on_github and shown == "text" else shown
    if shown != "text":
        print_for_programs()
    terminal.show(report, shown)


def print_for_programs() -> None:
    """The locale says what the terminal can show, not what another program expects."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _write(path: str, text: str, mode: str) -> None:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, mode, encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise CannotCheck(
            "output", f"{path} cannot be written: {error.strerror}; give another path."
        ) from None
