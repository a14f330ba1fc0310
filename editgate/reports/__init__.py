"""The table of report formats. Each module has `render(report) -> str`."""

from __future__ import annotations

from importlib import import_module

from editgate.model.report import Report

FORMATS = ("text", "json", "github", "sarif", "gitlab", "markdown", "rdjson")


def render(name: str, report: Report) -> str:
    text: str = import_module(f"{__name__}.{name}").render(report)
    return text
