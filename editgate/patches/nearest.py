"""The current text that an edit most likely meant, so that its author can try again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

_SHOWN = 20
_PROBES = 8


def nearest_text(lines: Sequence[str], wanted: Sequence[str], near: int = 0) -> str:
    places: dict[str, list[int]] = {}
    for index, line in enumerate(lines):
        places.setdefault(line.strip()[:200], []).append(index)
    probes = sorted(
        ((n, line.strip()[:200]) for n, line in enumerate(wanted) if line.strip()),
        key=lambda p: -len(p[1]),
    )
    votes: Counter[int] = Counter()
    for shift, probe in probes[:_PROBES]:
        similar = (
            [probe] if probe in places else get_close_matches(probe, list(places)[:20_000], 2, 0.5)
        )
        for rank, text in enumerate(similar):
            votes.update({index - shift: 2 - rank for index in places[text]})
    start = min(votes, key=lambda index: (-votes[index], abs(index - near)), default=near)
    first = max(min(start, len(lines) - 1) - 2, 0)
    return numbered(lines[first : first + min(len(wanted) + 4, _SHOWN)], first + 1)


def numbered(lines: Sequence[str], first: int = 1, width: int | None = 500) -> str:
    digits = len(str(first + len(lines) - 1))
    rows = (f"{n:>{digits}} | {line.rstrip()[:width]}" for n, line in enumerate(lines, first))
    return "\n".join(map(str.rstrip, rows))
