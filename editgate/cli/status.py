from __future__ import annotations

import json
from collections.abc import Iterator

import click

from editgate.cli.options import text_or_json_option
from editgate.cli.terminal import fitted
from editgate.install.config import TRUST
from editgate.install.status import Status, status_of
from editgate.install.status.gates import Gate
from editgate.reports.messages import printable
from editgate.system.git import Git

_NAME_WIDTH = len("pre-merge-commit")  # A longer name, such as a path, has a row to itself.
_TITLES = {
    "git-hook": "Git hooks",
    "manager": "Hook managers",
    "workflow": "CI",
    "agent": "Agents",
    "types": "Types, at a push",
}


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
        gates, types = ([gate._asdict() for gate in part] for part in (found.gates, found.types))
        data = {
            "version": 1,
            "ok": not found.problems,
            **found._asdict(),
            "gates": gates,
            "types": types,
        }
        click.echo(json.dumps(data))
    else:
        click.echo("\n".join(fitted(printable(line), indent) for line, indent in _lines(found)))
    return int(bool(found.problems))


def _lines(found: Status) -> Iterator[tuple[str, int]]:
    """Each with the indent of its later rows, should it have to wrap."""
    width = min(max(len(gate.name) for gate in found.gates), _NAME_WIDTH)
    for kind, title in _TITLES.items():
        gates = [gate for gate in (*found.gates, *found.types) if gate.kind == kind]
        yield from [(title, 0)] * bool(gates)
        for gate in gates:
            is_long = len(gate.name) > width
            yield from [(f"  {gate.name}", 4)] * is_long
            lead = f"  {'' if is_long else gate.name:{width}}  {gate.state:8}  "
            yield lead + gate.detail, len(lead)
            yield from ((" " * len(lead) + remark, len(lead)) for remark in _remarks(gate))
    yield "Trust", 0
    if found.trust_project:
        yield f"  hooks may run the project's code; to stop them: git config --unset {TRUST}", 4
    else:
        yield (
            "  not recorded; `editgate install --trust-project` lets hooks run the project's code",
            4,
        )
    yield from [("Not covered", 0)] * bool(found.not_covered)
    yield from ((f"  {gap}", 4) for gap in found.not_covered)
    yield from ((line, 4) for line in ("", *(found.problems or ["The gate is on."])))


def _remarks(gate: Gate) -> Iterator[str]:
    if gate.last_run:
        yield f"{'an agent hook ' * (gate.kind == 'agent')}last ran {gate.last_run}"
    elif gate.state == "on" and gate.kind not in ("workflow", "types"):
        yield "no run recorded"
    if gate.fix:
        yield f"fix: {gate.fix}"
