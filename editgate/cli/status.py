from __future__ import annotations

import json
from collections.abc import Iterator

import click

from editgate.cli.options import text_or_json_option
from editgate.install.config import TRUST
from editgate.install.status import Status, status_of
from editgate.reports.messages import printable
from editgate.system.git import Git

_TITLES = {"git-hook": "Git hooks", "manager": "Hook managers", "workflow": "CI", "agent": "Agents"}


@click.command()
@text_or_json_option
def status(format: str) -> int:
    """Show which gates would run here, and how to turn on the others.

    Each is tried on a broken change, in a scratch repository.
    Exits 1 if no commit hook would block it, or an installed hook is disabled.
    """
    with Git() as git:
        found = status_of(git)
    if format == "json":
        gates = [gate._asdict() for gate in found.gates]
        data = {"version": 1, "ok": not found.problems, **found._asdict(), "gates": gates}
        click.echo(json.dumps(data))
    else:
        click.echo("\n".join(map(printable, _lines(found))))
    return int(bool(found.problems))


def _lines(found: Status) -> Iterator[str]:
    width = max(len(gate.name) for gate in found.gates)
    for kind, title in _TITLES.items():
        gates = [gate for gate in found.gates if gate.kind == kind]
        yield from [title] * bool(gates)
        for gate in gates:
            row = f"  {gate.name:{width}}  {gate.state:8}  {gate.detail}"
            if gate.last_run:
                row += f"; {'an agent hook ' * (kind == 'agent')}last ran {gate.last_run}"
            elif gate.state == "on" and kind != "workflow":
                row += "; no run recorded"
            yield row + (f"; fix: {gate.fix}" if gate.fix else "")
    yield "Trust"
    if found.trust_project:
        yield f"  hooks may run the project's code; to stop them: git config --unset {TRUST}"
    else:
        yield "  not recorded; `editgate install --trust-project` lets hooks run the project's code"
    yield from ["Not covered"] * bool(found.not_covered)
    yield from (f"  {gap}" for gap in found.not_covered)
    yield ""
    yield from found.problems or ["The gate is on."]
