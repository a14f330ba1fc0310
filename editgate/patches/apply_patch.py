"""The `*** Begin Patch` envelope."""

from __future__ import annotations

import re

from editgate.patches.operations import Chunk, Operation, Update, Write, gap_in, malformed

OPENER = r"(?:^[ \t]*|(?<=[\"']))\*\*\* Begin Patch[ \t\r]*$"
_HEADER = re.compile(r"\*\*\* (Add|Update|Delete) File: *(.*)")


def read(text: str, previous: int, at: int) -> tuple[list[Operation], int]:
    sections: list[tuple[str, str, list[str]]] = []
    lines = re.compile(r"(.*)\n?").finditer(text, at)
    crlf = next(lines)[1].endswith("\r")
    for found in lines:
        line = found[1].removesuffix("\r") if crlf else found[1]
        # Inside an update, an indented marker is a line of context.
        in_update = bool(sections) and sections[-1][0] == "Update"
        marker = line.rstrip() if in_update else line.strip()
        is_last = (
            line.strip() == "*** End Patch" and not text[found.end() : found.end() + 200].strip()
        )
        if marker.rstrip("\"'") == "*** End Patch" or (is_last and line.startswith("  ")):
            if not sections:
                raise malformed("The `*** Begin Patch` envelope is empty; add a file to it")
            return [_operation(*section) for section in sections], found.end()
        if header := _HEADER.match(marker):
            sections.append((header[1], header[2], []))
        elif sections:
            sections[-1][2].append(line)
        elif marker and not marker.startswith("*** Environment ID:"):
            raise malformed(
                f"`{marker[:60]}` is not a file header; start with `*** Update File: PATH`"
            )
    raise malformed("The envelope has no `*** End Patch`, so it was cut off; send it whole")


def _operation(kind: str, path: str, lines: list[str]) -> Operation:
    if kind == "Update":
        moved = (
            lines[0].removeprefix("*** Move to:").strip()
            if lines and lines[0].startswith("*** Move to:")
            else ""
        )
        chunks = _chunks(path, lines[bool(moved) :])
        if not chunks and not moved:
            raise malformed(
                f"The update of {path} changes nothing; add a chunk that starts with `@@`"
            )
        return Update(path, moved or path, chunks)
    while lines and not lines[-1].strip():
        lines.pop()
    stray = next((line for line in lines if kind == "Delete" or line[:1] not in ("+", "")), None)
    if stray is not None:
        wanted = "takes no lines" if kind == "Delete" else "takes only lines that start with `+`"
        raise malformed(f"`*** {kind} File: {path}` {wanted}; remove or mend `{stray[:60]}`")
    return (
        Update(path, None)
        if kind == "Delete"
        else Write(path, "".join(f"{line[1:]}\n" for line in lines))
    )


def _chunks(path: str, lines: list[str]) -> list[Chunk]:
    chunks = []
    anchors: list[str] = []
    body: list[tuple[str, str]] = []
    for line in [*lines, "@@"]:
        at_end = line.rstrip() == "*** End of File"
        if line.startswith("@@") or at_end:
            if any(tag != " " or text.strip() for tag, text in body):
                gap = gap_in([(tag + text).strip() for tag, text in body])
                chunks.append(
                    Chunk(body, placed_as="codex", anchors=anchors, at_end=at_end, gap=gap)
                )
                anchors = []
            body = []
            anchors = anchors + [line[3:]] * bool(line.startswith("@@ ") and line[2:].strip())
        elif line[:1] in (" ", "+", "-", ""):
            body.append((line[:1] or " ", line[1:] + "\n"))
        else:
            raise malformed(
                f"`{line[:60]}` in the update of {path} has no mark; start it with a space, `-` or `+`"
            )
    return chunks
