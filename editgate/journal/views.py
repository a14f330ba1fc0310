"""The journal as lines of text. Each is made as its record is read, so memory stays flat."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from editgate.reports.wording import count, printable

Records = Iterable[dict[str, Any]]


def json_lines(records: Records) -> Iterator[str]:
    return map(json.dumps, records)


def table(records: Records) -> Iterator[str]:
    row = "{:>6}  {:20}  {:11}  {:7}  {:>5}  {}".format
    is_empty = True
    for record in records:
        if is_empty:
            yield row("Record", "Time", "Entry", "Verdict", "Files", "Findings")
        is_empty = False
        found = [f"{f['rule']} {f['path']}:{f['line']}" for f in record["findings"][:1]]
        found += [f"and {len(record['findings']) - 1} more"] * (len(record["findings"]) > 1)
        found += ["(input kept)"] * bool(record.get("input_bytes"))
        fields = (record[key] for key in ("number", "time", "entry", "verdict", "file_count"))
        yield printable(row(*fields, " ".join(found)).rstrip())
    if is_empty:
        yield "No verdicts are recorded."


def stats(records: Records, *, as_json: bool) -> Iterator[str]:
    total = 0
    rules: Counter[str] = Counter()
    entries: Counter[str] = Counter()
    for record in records:
        total += 1
        if record["verdict"] == "blocked":
            rules.update(record["errors"].keys())
            entries[record["entry"]] += 1
    if as_json:
        yield json.dumps(
            {"verdicts": total, "blocked": entries.total(), "by_rule": rules, "by_entry": entries}
        )
        return
    yield f"{count(total, 'verdict')}, {entries.total():,} blocked."
    for title, counts in (("rule", rules), ("entry point", entries)):
        yield from ("", f"Blocks by {title}") if counts else ()
        yield from (printable(f"{number:>6}  {name}") for name, number in counts.most_common())
