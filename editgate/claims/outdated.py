"""The claims that one edit outdates."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from editgate.analysis.facts import Facts
from editgate.claims import spans, store
from editgate.claims.store import Anchor, Claim
from editgate.errors import CannotCheck, Unverifiable
from editgate.model.change import FileEdit


def outdated_by(facts: Facts, edit: FileEdit) -> Iterator[tuple[Claim, Anchor, spans.Span | None]]:
    """Each with the span as it is now, or None if that is gone."""
    for claim, anchor in facts.once(_by_path).get(edit.before.path, ()) if not edit.added else ():
        with suppress(Unverifiable):
            old = spans.find(facts, edit.before, anchor.symbol)
            new = (
                None
                if edit.deleted or edit.renamed
                else spans.find(facts, edit.after, anchor.symbol)
            )
            # The stored fingerprint is the new one if the same change confirmed the claim.
            if old and not (new and new.fingerprint in (old.fingerprint, claim.anchors[anchor])):
                yield claim, anchor, new


def _by_path(facts: Facts) -> dict[str, list[tuple[Claim, Anchor]]]:
    found: dict[str, list[tuple[Claim, Anchor]]] = {}
    try:
        for claim in store.load(facts.change.after).values():
            for anchor in claim.anchors:
                found.setdefault(anchor.path, []).append((claim, anchor))
    except CannotCheck as error:
        facts.notes.append(f"no claim was checked: {error.message}")
    return found
