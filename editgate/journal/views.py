"""The journal as lines of text. Each is made as its record is read, so memory stays flat."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from editgate.reports.messages import count, json_text, printable

Records = Iterable[dict[str, Any]]
INDENT = 8


def json_lines(records: Records) -> Iterator[str]:
    return map(json_text, records)


def matching(
    records: Records, branch: str | None, worktree: str | None, agent: str | None
) -> Records:
    """A worktree goes by its path or its folder's name, and an agent by its name or its session."""
    path = worktree and os.path.realpath(worktree)
    for record in records:
        folder = record.get("worktree", "")
        if (
            (branch is None or branch.removeprefix("refs/heads/") == record.get("branch"))
            and (
                worktree is None
                or (folder and (path == folder or worktree == os.path.basename(folder)))
            )
            and (agent is None or agent in (record.get("agent"), record.get("session")))
        ):
            yield record


def table(records: Records, *, stacked: bool, filtered: bool) -> Iterator[str]:
    """One line for each record, or `stacked` to suit a screen, with its details beneath it."""
    row = "{:>6}  {:20}  {:11}  {:10}  {:>5}  {:8}".format
    is_empty = True
    for record in records:
        if is_empty:
            heading = row("Record", "Time", "Entry", "Verdict", "Files", "Agent")
            yield heading.rstrip() if stacked else f"{heading}  Details"
        is_empty = False
        verdict = "unverified" if _passed_unverified(record) else record["verdict"]
        fields = (record["number"], record["time"], record["entry"], verdict, record["file_count"])
        lead, details = row(*fields, record.get("agent", "-")), _details(record)
        lines = (
            [lead, *(" " * INDENT + d for d in details)]
            if stacked
            else ["  ".join((lead, *details))]
        )
        yield from (printable(line.rstrip()) for line in lines)
    if is_empty:
        yield "No recorded verdict matches." if filtered else "No verdicts are recorded."


def _details(record: dict[str, Any]) -> list[str]:
    where = [
        f"{word} {record[key]}"
        for word, key in (("on", "branch"), ("in", "worktree"))
        if key in record
    ]
    session = f"session {record['session']}" if "session" in record else ""
    found = [f"{f['rule']} {f['path']}:{f['line']}" for f in record["findings"][:1]]
    found += [f"and {len(record['findings']) - 1} more"] * (len(record["findings"]) > 1)
    found += _unverified_note(record)
    found += ["(input kept)"] * bool(record.get("input_bytes"))
    return [*filter(None, (" ".join(where), session, " ".join(found)))]


def stats(records: Records, *, as_json: bool) -> Iterator[str]:
    total = unverified = 0
    rules: Counter[str] = Counter()
    entries: Counter[str] = Counter()
    for record in records:
        total += 1
        unverified += _passed_unverified(record)
        if record["verdict"] == "blocked":
            rules.update(record["errors"].keys())
            entries[record["entry"]] += 1
    if as_json:
        yield json_text(
            {"verdicts": total, "blocked": entries.total(), "by_rule": rules, "by_entry": entries}
            | ({"unverified": unverified} if unverified else {})
        )
        return
    doubt = f", {unverified:,} unverified" if unverified else ""
    yield f"{count(total, 'verdict')}, {entries.total():,} blocked{doubt}."
    for title, counts in (("rule", rules), ("entry point", entries)):
        yield from ("", f"Blocks by {title}") if counts else ()
        yield from (printable(f"{number:>6}  {name}") for name, number in counts.most_common())


def _unverified(record: dict[str, Any]) -> list[dict[str, Any]]:
    return [file for file in record.get("files", ()) if file["status"] == "unverified"]


def _passed_unverified(record: dict[str, Any]) -> bool:
    return record["verdict"] == "passed" and bool(_unverified(record))


def _unverified_note(record: dict[str, Any]) -> list[str]:
    files = _unverified(record)
    more = record.get("unverified_count", len(files)) - 1
    others = f"; and {more} more" if more else ""
    return [f"(unverified {file['path']}: {file['reason']}{others})" for file in files[:1]]
