"""Adding, confirming and removing claims."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from editgate.claims import rewriting, store
from editgate.claims.stamps import Stamps
from editgate.claims.store import Anchor, Claim
from editgate.claims.workspace import Workspace
from editgate.errors import CannotCheck, Unverifiable, nearest
from editgate.sources.disk import DiskTree
from editgate.system.git import Git
from editgate.system.locks import locked

_WAIT_SECONDS = 60


def add(git: Git, text: str, anchors: Sequence[Anchor], id: str | None) -> str:
    if not text.strip():
        raise CannotCheck("usage", "The claim is empty; say what is true of the code.")
    if id is not None and not re.fullmatch(store.PLAIN_ID, id):
        raise CannotCheck(
            "usage", f"`{id}` cannot be an id; use letters, digits, `.`, `_` and `-`."
        )
    text = text.encode(errors="replace").decode()
    id = id or hashlib.sha256(f"{text}{sorted(anchors)}".encode()).hexdigest()[:8]
    with _open(git) as claims:
        if id in claims:
            raise CannotCheck(
                "claims", f"The claim `{id}` exists; confirm or remove it, or give another --id."
            )
        claims[id] = Claim(id, text, dict(_fingerprints(git, anchors).values()))
    return id


def confirm(git: Git, ids: Sequence[str]) -> None:
    with _open(git) as claims:
        chosen = [_known(claims, id) for id in ids]
        now = _fingerprints(git, [anchor for claim in chosen for anchor in claim.anchors])
        claims |= {
            c.id: c._replace(anchors=dict(now[anchor] for anchor in c.anchors)) for c in chosen
        }


def remove(git: Git, ids: Sequence[str]) -> None:
    with _open(git) as claims:
        for id in dict.fromkeys(ids):
            del claims[_known(claims, id).id]


@contextmanager
def _open(git: Git) -> Iterator[dict[str, Claim]]:
    with locked(git.root, _WAIT_SECONDS):
        claims = store.load(DiskTree(git.root))
        yield claims
        rewriting.save(git.root, claims)


def _known(claims: dict[str, Claim], id: str) -> Claim:
    if id not in claims:
        hint = f"the nearest is `{nearest(id, claims)}`" if claims else "none is recorded"
        raise CannotCheck("claims", f"There is no claim `{id}`; {hint}.")
    return claims[id]


def _fingerprints(git: Git, anchors: Sequence[Anchor]) -> dict[Anchor, tuple[Anchor, str]]:
    """For each anchor as given, its full name and its fingerprint."""
    stamps, disk = Stamps(git), DiskTree(git.root)
    for anchor in anchors:
        stamps.current(anchor.path)
    workspace = Workspace(disk, (anchor.path for anchor in anchors))
    found = {}
    for anchor in anchors:
        if not disk.has(anchor.path):
            raise CannotCheck("claims", f"{anchor.path} does not exist; check the anchor's path.")
        try:
            full = _in_full(workspace, anchor)
            found[anchor] = full, workspace.fingerprint(full) or ""
        except Unverifiable as error:
            raise CannotCheck(
                "claims",
                f"{anchor} cannot be an anchor: {error}; mend that, or anchor a whole file.",
            ) from None
    stamps.save(dict(found.values()))
    return found


def _in_full(workspace: Workspace, anchor: Anchor) -> Anchor:
    """A method may be named without its class, if no other has that name."""
    symbols = workspace.symbols(anchor.path) if anchor.symbol else [""]
    endings = (
        [anchor.symbol]
        if anchor.symbol in symbols
        else [s for s in symbols if s.endswith(f".{anchor.symbol}")]
    )
    if len(endings) == 1:
        return Anchor(anchor.path, endings[0])
    hint = (
        f"the nearest is `{nearest(anchor.symbol, endings or symbols)}`"
        if symbols
        else "it defines none"
    )
    raise CannotCheck("claims", f"{anchor.path} has no symbol `{anchor.symbol}`; {hint}.")
