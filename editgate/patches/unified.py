"""Unified diffs, from git, mail, `diff -u` or a model.

Counts may be wrong and context may have lost its space, so a hunk runs to its last changed line,
whatever lies between. If that takes in prose, the hunk fits nowhere, and no edit is dropped.
"""

from __future__ import annotations

import re

from editgate.patches import binary
from editgate.patches.header_paths import git_paths, has_git_prefixes, header_path, unquote
from editgate.patches.operations import (
    BINARY,
    LINK,
    Chunk,
    Ending,
    Operation,
    Update,
    gap_in,
    malformed,
)

OPENER = r"^(?:\x1b\[[\d;]*m|[ \t>]{1,40})?(?:diff --(?:git|cc|combined) |--- .*\n.{0,40}\+\+\+ )|^@@ -\d"
_HUNK = re.compile(r"@@+ ?-(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? ?@@")
_INDEX = re.compile(r"([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})")
_COMMIT = re.compile(r"(?:From|commit) [0-9a-f]{40}")
_FENCE = re.compile(r"`{3,}|^ *~{3,}")
_LIST_ITEM_OR_RULE = re.compile(r"- \S|-{3,}$")
# What may follow a diff: a fence, a closing tag, the next file's preamble or a sentence.
_AFTER_A_DIFF = re.compile(r"```|~~~|</\w+>$|EOF$|diff |Index: |Only in |[A-Z]\S* .*[.!?:]$")
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)
_GIT_FIELD = re.compile(
    r"((?:old|new|deleted file|new file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index"
    r"|index|Binary files|GIT binary) (.*)"
)


def read(text: str, previous: int, at: int) -> tuple[list[Operation], int]:
    return list(parse(text[at:])[0]), len(text)


def parse(text: str) -> tuple[list[Update], str]:
    """The updates, and the prose around them."""
    lines = _unwrapped(text)
    updates: list[Update] = []
    prose = []
    at = commit = end = 0
    while at < len(lines):
        if lines[at].startswith(("diff --cc ", "diff --combined ")):
            raise malformed(
                "A combined diff of a merge cannot be applied; use `git diff A B`, or --range"
            )
        if _starts_file(lines, at):
            update, at, between = _file(lines, at)
            updates.append(update._replace(commit=commit))
            prose += between
            end = at
        elif _HUNK.match(lines[at]):
            raise malformed(
                f"The hunk on line {at + 1} of the patch follows no file header; add `--- a/PATH` and `+++ b/PATH`"
            )
        else:
            commit += bool(_COMMIT.match(lines[at]))
            prose.append(lines[at])
            at += 1
    if updates:
        fences = 0 if commit else sum(len(_FENCE.findall(line)) for line in prose)
        ending = "in a fence" if fences % 2 else _ending(lines[end:], text.endswith("\n"))
        updates[-1] = updates[-1]._replace(ending=ending)
    return updates, "\n".join(prose)


def _ending(tail: list[str], has_newline: bool) -> Ending:
    """How the input ends, from the lines after its last hunk."""
    if tail and tail[-1] and ("diff --git ".startswith(tail[-1]) or tail[-1] == "@"):
        raise malformed(
            "The patch stops in the middle of a header, so it was cut off; send it whole"
        )
    if any(_AFTER_A_DIFF.match(line.strip()) or line.startswith("-") for line in tail):
        return "closed"
    return "open" if tail or has_newline else "mid-line"


def _unwrapped(text: str) -> list[str]:
    """Without colours, and without the margin of a quoted or indented diff."""
    if re.search(r"(?m)^\x1b\[[\d;]*m", text):
        text = re.sub(r"\x1b\[[\d;]*[mK]", "", text)
    lines = text.removesuffix("\n").split("\n")
    header = r"(?:diff --git |--- .*\n\1\+\+\+ )"
    found = re.search(rf"(?m)^(){header}", text) or re.search(
        rf"(?m)^([ \t>]{{1,40}}){header}", text
    )
    margin = found[1] if found else ""
    return (
        ["" if line == margin.rstrip() else line.removeprefix(margin) for line in lines]
        if margin
        else lines
    )


def _starts_file(lines: list[str], at: int) -> bool:
    following = lines[at + 1] if at + 1 < len(lines) else ""
    return lines[at].startswith("diff --git ") or (
        lines[at].startswith("--- ") and following.startswith("+++ ")
    )


def _file(lines: list[str], at: int) -> tuple[Update, int, list[str]]:
    """One file's diff, where it ends, and the prose between its hunks."""
    fields: dict[str, str] = {}
    old: str | None = ""
    new: str | None = ""
    header, no_prefix = lines[at].rstrip("\r"), False
    if is_git := header.startswith("diff --git "):
        old, new = git_paths(header[11:])
        no_prefix = old == new
        at += 1
        while at < len(lines) and (field := _GIT_FIELD.match(lines[at])):
            fields[field[1]] = field[2].rstrip("\r")
            at += 1
    if at < len(lines) and lines[at].startswith("--- ") and _starts_file(lines, at):
        old, new = header_path(lines[at]), header_path(lines[at + 1])
        at += 2
    moved = [
        unquote(fields[key])
        for key in ("rename from", "rename to", "copy from", "copy to")
        if key in fields
    ]
    prefixed = False
    if len(moved) == 2:
        old, new = moved
    elif no_prefix and ("new file mode" in fields or "deleted file mode" in fields):
        pass  # No file need stand there to tell which spelling is meant, so the name is taken whole.
    elif has_git_prefixes(old, new):
        old, new = old and old[2:], new and new[2:]
    else:
        prefixed = True
    old, new = (
        (None if "new file mode" in fields else old),
        (None if "deleted file mode" in fields else new),
    )
    if not (old or new):
        raise malformed(f"The file header before line {at + 1} of the patch names no file")
    packed, at = binary.read(lines, at) if "GIT binary" in fields else ([], at)
    chunks: list[Chunk] = []
    prose = []
    while (start := _next_header(lines, at)) < len(lines) and lines[start].startswith("@@"):
        if not chunks and any(line.startswith(("+", "-")) for line in lines[at:start]):
            raise malformed(f"The first changes to {new or old} follow no `@@` line; add one")
        prose += lines[at:start]
        chunk, at = _chunk(lines, start)
        chunks.append(chunk)
    mode = (
        fields.get("new mode")
        or fields.get("new file mode")
        or fields.get("deleted file mode")
        or fields.get("index", "").partition(" ")[2]
    )
    opaque = LINK if mode in ("120000", "160000") else BINARY * ("Binary files" in fields)
    index = _INDEX.match(fields.get("index", ""))
    old_blob, new_blob = index.groups() if index else ("", "")
    if chunks:
        is_whole = bool(chunks[-1].lines) or (at < len(lines) and any(c.lines for c in chunks))
    else:
        is_whole = bool(packed or opaque) or _needs_no_hunk(header, fields, new_blob)
    if not is_whole:
        raise malformed(f"The patch has no hunk for {new or old}; it may have been cut off")
    executable = mode == "100755" if "new mode" in fields or "new file mode" in fields else None
    chunks = [chunk for chunk in chunks if chunk.lines]
    update = Update(old, new, chunks, prefixed, "copy to" in fields, executable, opaque, packed)
    return update._replace(old_blob=old_blob, new_blob=new_blob, from_root=is_git), at, prose


def _needs_no_hunk(header: str, fields: dict[str, str], new_blob: str) -> bool:
    """Whether a git header says all: a deletion, an empty file, a new name or a new mode."""
    if "deleted file mode" in fields:
        return True
    if "index" in fields:
        return (
            bool(new_blob)
            and "new file mode" in fields
            and any(empty.startswith(new_blob) for empty in _EMPTY_BLOBS)
        )
    if target := fields.get("rename to") or fields.get("copy to"):
        return fields.get("similarity index", "100%") == "100%" and header.endswith(
            target.lstrip('"')
        )
    mode = fields.get("new mode") or fields.get("new file mode")
    return mode in ("100644", "100755") and "similarity index" not in fields


def _next_header(lines: list[str], at: int) -> int:
    """The next line that starts a hunk, a file or a commit."""
    while at < len(lines) and not (
        lines[at].startswith(("@@", "diff --c"))
        or _starts_file(lines, at)
        or _COMMIT.match(lines[at])
    ):
        at += 1
    return at


def _chunk(lines: list[str], at: int) -> tuple[Chunk, int]:
    numbers = _HUNK.match(lines[at])
    counts = [int(numbers[n] or 1) for n in (2, 4)] if numbers else None
    counted = _end_by_counts(lines, at + 1, *counts) if counts else None
    end, items = _end_by_shape(lines, counted or at + 1, is_counted=bool(counted))
    body: list[tuple[str, str]] = []
    for line in lines[at + 1 : end]:
        if line.startswith("\\ "):
            body[-1:] = [(tag, text.removesuffix("\n")) for tag, text in body[-1:]]
        else:
            body.append(
                (line[0], line[1:] + "\n") if line[:1] in (" ", "+", "-") else (" ", line + "\n")
            )
    heading = lines[at].lstrip("@").split("@@", 1)[-1].strip()
    chunk = Chunk(body, heading=heading, gap=gap_in(lines[at:end]), set_aside=items)
    if numbers and counts:
        old, new = (
            max(int(numbers[n]) - bool(chunk.side(without)), 0)
            for n, without in ((1, "+"), (3, "-"))
        )
        missing = (counts[0] - len(chunk.side("+")), counts[1] - len(chunk.side("-")))
        chunk = chunk._replace(start=old, new_start=new, missing=missing)
    return chunk, end


def _end_by_counts(lines: list[str], at: int, old: int, new: int) -> int | None:
    """Where the header says that the hunk ends, unless it is plainly wrong."""
    is_past = False
    while at < len(lines) and (old or new or lines[at].startswith("\\ ")):
        line = lines[at]
        tag = line[0] if line.startswith(("+", "-", "\\ ")) else " "
        old, new = old - (tag in " -"), new - (tag in " +")
        next_file = (
            _starts_file(lines, at)
            and "".join(lines[at + 2 : at + 3]).startswith("@@")
            and (old, new) != (0, 1)
        )
        if line.startswith(("@@", "diff --git ")) or old < 0 or new < 0 or next_file:
            return None
        is_past = tag == " " and (is_past or bool(_AFTER_A_DIFF.match(line)))
        at += 1
    return None if old or new or is_past else at


def _end_by_shape(lines: list[str], at: int, *, is_counted: bool) -> tuple[int, list[str]]:
    """After the last changed line from `at` on, and its context; and the list that follows, if any."""
    end, in_prose, after_gap = at, False, False
    items: list[str] = []
    is_outside = is_counted and lines[at : at + 1] == ["```"]
    for index in range(at, _next_header(lines, at)):
        line = lines[index].rstrip("\r")
        if line.rstrip() == "--" and (
            (is_counted and index == at)
            or re.match(r"\d+\.\d", "".join(lines[index + 1 : index + 2]))
        ):
            break  # The signature of a mail.
        if is_outside:  # Whatever stands between the closing fence and the next one is prose.
            is_outside, in_prose = index == at or not _FENCE.search(line), True
        elif (after_gap or in_prose) and _LIST_ITEM_OR_RULE.match(line):
            items.append(line[1:])
            in_prose = True
        elif line.startswith(("+", "-")):
            end, in_prose, after_gap, is_counted, items = index + 1, False, False, False, []
        elif line.startswith((" ", "\\ ")) and not in_prose:
            end, after_gap = index + 1, False
        else:
            after_gap = True
            in_prose = in_prose or is_counted or bool(line)
    return end, items
