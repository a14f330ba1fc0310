"""GitHub Actions annotations, then the whole report, since GitHub shows only ten of each kind."""

from __future__ import annotations

from editgate.model.report import Report
from editgate.reports import text
from editgate.reports.messages import full_message, printable


def render(report: Report) -> str:
    commands = [
        _command(
            f.severity,
            full_message(f),
            file=f.path,
            line=f.line,
            col=f.column,
            endColumn=f.column + f.width,
            title=f"editgate: {f.rule}",
        )
        for f in report.findings
    ]
    commands += (
        _command("warning", f"Not checked: {f.reason}", file=f.path, title="editgate: unverified")
        for f in report.unverified
    )
    return "".join(commands) + text.render(report)


def _command(name: str, message: str, **properties: object) -> str:
    def escape(value: object) -> str:
        escaped = str(value).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
        return printable(escaped)

    pairs = (
        f"{key}={escape(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name} {','.join(pairs)}::{escape(message)}\n"
