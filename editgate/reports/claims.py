"""The list of claims, as Markdown and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from editgate.claims.listing import State
from editgate.reports.markdown import code, escape


def markdown(all_states: Sequence[State]) -> str:
    current = [line for state in all_states if state.status != "stale" for line in _item(state)]
    stale = [line for state in all_states if state.status == "stale" for line in _item(state)]
    sections = [["# Claims"], current or ([] if stale else ["No claims are recorded."])]
    sections += [["## Needs re-verification"], stale] if stale else []
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def as_data(all_states: Sequence[State]) -> dict[str, Any]:
    claims = [
        {
            "id": state.claim.id,
            "text": state.claim.text,
            "status": state.status,
            "anchors": [
                {"anchor": str(a), "status": s, "reason": why}
                for a, (s, why) in state.anchors.items()
            ],
        }
        for state in all_states
    ]
    return {"version": 1, "claims": claims}


def _item(state: State) -> Iterator[str]:
    mark = {"fresh": "", "stale": "[STALE] ", "unknown": "[UNVERIFIABLE] "}[state.status]
    anchors = ", ".join(code(str(anchor)) for anchor in state.anchors)
    yield f"- {mark}{escape(' '.join(state.claim.text.split()))} ({anchors}; id {code(state.claim.id)})"
    yield from (
        f"  - {code(str(a))}: {escape(why)}" for a, (_, why) in state.anchors.items() if why
    )
