"""The claims that a change outdates."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from editgate.claims import store
from editgate.claims.spans import Span, Spans
from editgate.claims.store import Anchor, Claim
from editgate.errors import CannotCheck, Unverifiable
from editgate.languages.parsers import Parsers
from editgate.model.change import FileEdit


def outdated(syntax: Parsers) -> Iterator[tuple[FileEdit, Claim, Anchor, Span | None]]:
    """Each with the span as it is now, or None if that is gone."""
    anchors, spans = _by_path(syntax), Spans(syntax)
    for edit in syntax.change.edits:
        for claim, anchor in () if edit.added else anchors.get(edit.before.path, ()):
            with suppress(Unverifiable):
                old = spans.find(edit.before, anchor.symbol)
                gone = edit.deleted or edit.renamed
                new = None if gone else spans.find(edit.after, anchor.symbol)
                # The stored fingerprint is the new one if the same change confirmed the claim.
                if old and not (
                    new and new.fingerprint in (old.fingerprint, claim.anchors[anchor])
                ):
                    yield edit, claim, anchor, new


def _by_path(syntax: Parsers) -> dict[str, list[tuple[Claim, Anchor]]]:
    found: dict[str, list[tuple[Claim, Anchor]]] = {}
    try:
        for claim in store.load(syntax.change.after).values():
            for anchor in claim.anchors:
                found.setdefault(anchor.path, []).append((claim, anchor))
    except CannotCheck as error:
        syntax.notes.append(f"no claim was checked: {error.message}")
    return found
