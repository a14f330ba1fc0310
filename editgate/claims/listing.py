"""Whether each claim still rests on the code that it was made about."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from editgate.claims import store
from editgate.claims.stamps import Stamps
from editgate.claims.store import Anchor, Claim
from editgate.errors import Unverifiable
from editgate.records import NamedTuple
from editgate.sources.disk import DiskTree
from editgate.system.git import Git

Status = Literal["fresh", "stale", "unknown"]
_Now = str | Unverifiable | None


class State(NamedTuple):
    claim: Claim
    anchors: dict[Anchor, tuple[Status, str]]
    """Each anchor's status, and the reason for it."""

    @property
    def status(self) -> Status:
        statuses = {status for status, _ in self.anchors.values()}
        return "stale" if "stale" in statuses else "fresh" if statuses == {"fresh"} else "unknown"


def states(git: Git, paths: Sequence[str] = ()) -> list[State]:
    """Of the claims with an anchor in one of the files or folders given, or of all."""
    disk, stamps = DiskTree(git.root), Stamps(git)
    prefixes = tuple(f"{path}/" if path else "" for path in paths) or ""
    claims = [
        c
        for _, c in sorted(store.load(disk).items())
        if not paths or any(f"{a.path}/".startswith(prefixes) for a in c.anchors)
    ]
    now: dict[Anchor, _Now] = {a: stamps.fingerprint(a) for claim in claims for a in claim.anchors}
    if unstamped := [anchor for anchor, fingerprint in now.items() if fingerprint is None]:
        from editgate.claims.workspace import Workspace

        workspace = Workspace(disk, (anchor.path for anchor in unstamped))
        for anchor in unstamped:
            try:
                now[anchor] = workspace.fingerprint(anchor)
            except Unverifiable as error:
                now[anchor] = error
    return [
        State(c, {a: _compare(disk, a, stored, now[a]) for a, stored in c.anchors.items()})
        for c in claims
    ]


def _compare(disk: DiskTree, anchor: Anchor, stored: str, now: _Now) -> tuple[Status, str]:
    if isinstance(now, Unverifiable):
        return "unknown", str(now)
    if now is None:
        return "stale", f"the {'symbol' if disk.has(anchor.path) else 'file'} is gone"
    return ("fresh", "") if stored in ("", now) else ("stale", "its content changed")
