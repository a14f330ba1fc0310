"""SEARCH/REPLACE blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from editgate.patches.operations import Chunk, Operation, SearchReplace, malformed

OPENER = r"^[<-]{5,9} SEARCH>?[ \t\r]*$"
_MARKER = re.compile(r"([<-]{5,9}) SEARCH>?|(={5,9})|([>+]{5,9}) REPLACE")
_MAX_READINGS = 16


def read(text: str, previous: int, at: int) -> tuple[list[Operation], int]:
    lines = re.compile(r".*\n?").finditer(text, at)
    size = next(lines)[0].index(" ")
    body: list[str] = []
    dividers: list[tuple[int, bool]] = []
    depth = 0
    for found in lines:
        marker = _MARKER.fullmatch(found[0].rstrip())
        # Markers of another length are text, unless the block has none of its own length.
        same = marker is not None and len(marker[marker.lastindex or 0]) == size
        closes = (
            marker
            and marker[3]
            and (same or not re.compile(rf"(?m)^[>+]{{{size}}} REPLACE").search(text, found.end()))
        )
        closed_by_divider = (
            marker
            and marker[2]
            and len(dividers) == 1
            and text.startswith("```", found.end())
            and "REPLACE" not in text[found.end() :].partition("SEARCH")[0]
        )
        if (closes and not depth) or closed_by_divider:
            splits = [n for n, fits in dividers if fits] or [n for n, _ in dividers]
            if not splits:
                raise malformed(
                    "A SEARCH/REPLACE block has no `=======` line; add it between the two parts"
                )
            readings = [
                r for n in splits[:_MAX_READINGS][::-1] for r in _readings(body[:n], body[n + 1 :])
            ]
            return [SearchReplace(_path_above(text[previous:at]), readings)], found.end()
        if marker and marker[2] and not depth:
            dividers.append((len(body), same))
        depth += bool(marker and marker[1] and same) - bool(closes)
        body.append(found[0])
    raise malformed(
        "A SEARCH/REPLACE block has no `>>>>>>> REPLACE` line, so it was cut off; send it whole"
    )


def _readings(old: Sequence[str], new: Sequence[str]) -> Iterator[list[Chunk]]:
    yield [_chunk(old, new)]
    if len(old) > 1 and not old[0].strip():
        yield [_chunk(old[1:], new[1:] if new and not new[0].strip() else new)]
    olds, news = _between_dots(old), _between_dots(new)
    if len(olds) == len(news) > 1 and all(o or not n for o, n in zip(olds, news, strict=True)):
        # Each part must occur just once, as in aider.
        parts = zip(olds, news, strict=True)
        yield [_chunk(o, n)._replace(placed_as="diff") for o, n in parts if o]


def _chunk(old: Sequence[str], new: Sequence[str]) -> Chunk:
    return Chunk(
        [*(("-", line) for line in old), *(("+", line) for line in new)], placed_as="aider"
    )


def _between_dots(lines: Sequence[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for line in lines:
        if line.strip() == "...":
            parts.append([])
        else:
            parts[-1].append(line)
    return parts


def _path_above(prose: str) -> str:
    for line in reversed(prose[-2000:].split("\n")[-4:-1]):
        fenced = line.startswith("```")
        name = line.strip().rstrip(":").lstrip("#").strip().strip("*`").rstrip(":")
        name = (
            re.sub(r"^\w*[ :]", "", name)
            if fenced
            else re.sub(r"(?i)^(?:file|path): *", "", name).strip("*`")
        )
        if re.search(r"\.\w+$|/", name):
            is_path = name.count(" ") < 3 and not name.endswith(".")
        else:  # Such as `Makefile`. On a fence, that would be the name of a language.
            is_path = not fenced and re.fullmatch(r"[\w-]+", name) is not None
        if is_path:
            return name
    return ""
