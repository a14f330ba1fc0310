"""One line of the benchmark's table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

CHECK_AST = "`check-ast`"
HEADER = "| Work | editgate | Compared with | Ratio | Target | |\n| --- | ---: | --- | ---: | --- | --- |"


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = "" if not self.target else "met" if self.met else "**missed**"
        return f"| {' | '.join(self[:5])} | {verdict} |"


def timed(work: str, ours: float, peer_name: str, peer: float, limit: float | None = None) -> Row:
    target = "" if limit is None else f"at most {limit:g}"
    return Row(
        work,
        milliseconds(ours),
        f"{peer_name}, {milliseconds(peer)}",
        f"{ours / peer:.2f}",
        target,
        limit is None or ours / peer <= limit,
    )


def spread(
    work: str, pairs: list[tuple[float, float]], peer_name: str, limits: Sequence[float]
) -> Iterator[Row]:
    """Ranks pairs of our time and the peer's by their ratio. There is a row for each limit."""
    ranked = sorted(pairs, key=lambda pair: pair[0] / pair[1])
    shares = {f"{work}, median": 0.5, "The same, 95th percentile": 0.95, "The same, slowest": 1}
    for (name, share), limit in zip(shares.items(), limits if pairs else (), strict=False):
        ours, theirs = ranked[min(int(share * len(ranked)), len(ranked) - 1)]
        yield timed(name, ours, peer_name, theirs, limit)


def memory(work: str, peak: float, limit: float) -> Row:
    return Row(
        f"{work}, peak memory", f"{peak:.0f} MB", target=f"under {limit:g} MB", met=peak < limit
    )


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"
