"""Faults of the staged change that are already mended on disk."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence

from editgate.model.report import Finding, Report
from editgate.model.traits import AllTraits
from editgate.policy.causes import identity

_NAMED = 3


def with_staging_help(
    findings: Iterable[Finding], unstaged: Sequence[str], on_disk: Report, traits: AllTraits
) -> list[Finding]:
    """`on_disk` is the built-in rules' report on the working tree."""
    left = {identity(finding, traits) for finding in on_disk.findings}
    # In a file that is damaged or unread on disk, a fault may only be out of sight.
    hidden = {file.path for file in on_disk.unverified}
    hidden |= {f.path for f in on_disk.errors if traits[f.rule].damage}

    def helped(finding: Finding) -> Finding:
        places = [finding.path, *([finding.cause.path] if finding.cause else [])]
        is_mended = identity(finding, traits) not in left and hidden.isdisjoint(places)
        if not is_mended or finding.rule not in traits or "git add" in finding.help:
            return finding
        paths = [path for path in unstaged if path in places] or unstaged
        named = shlex.join(f"./{path}" if path[0] in "-:" else path for path in paths)
        command = f"git add {named if len(paths) <= _NAMED else '-u'}"
        return finding._replace(help=f"this is mended on disk but not staged; run `{command}`")

    return list(map(helped, findings))
