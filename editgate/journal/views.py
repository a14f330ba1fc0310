"""The journal as lines of text. Each is made as its record is read, so memory stays flat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from editgate.reports.messages import count, json_text, printable

Records = Iterable[dict[str, Any]]


def json_lines(records: Records) -> Iterator[str]:
    return map(json_text, records)


def table(records: Records) -> Iterator[str]:
    row = "{:>6}  {:20}  {:11}  {:10}  {:>5}  {}".format
    is_empty = True
    for record in records:
        if is_empty:
            yield row("Record", "Time", "Entry", "Verdict", "Files", "Findings")
        is_empty = False
        found = [f"{f['rule']} {f['path']}:{f['line']}" for f in record["findings"][:1]]
        found += [f"and {len(record['findings']) - 1} more"] * (len(record["findings"]) > 1)
        found += _unverified_note(record)
        found += ["(input kept)"] * bool(record.get("input_bytes"))
        verdict = "unverified" if _passed_unverified(record) else record["verdict"]
        fields = (record["number"], record["time"], record["entry"], verdict, record["file_count"])
        yield printable(row(*fields, " ".join(found)).rstrip())
    if is_empty:
        yield "No verdicts are recorded."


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
