"""One line of the benchmark's table."""

from __future__ import annotations

from typing import NamedTuple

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


def memory(work: str, mib: float, limit: float) -> Row:
    return Row(
        f"{work}, peak memory", f"{mib:.0f} MiB", target=f"under {limit:g} MiB", met=mib < limit
    )


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"
