"""Unified diffs, from git, mail, `diff -u` or a model. Hunk counts are a hint, not a promise."""

from __future__ import annotations

import re

from editgate.patches import binary
from editgate.patches.header_paths import git_paths, has_git_prefixes, header_path, unquote
from editgate.patches.operations import BINARY, LINK, Chunk, Operation, Update, malformed

OPENER = r"^(?:\x1b\[[\d;]*m|[ \t>]{1,40})?(?:diff --(?:git|cc|combined) |--- .*\n.{0,40}\+\+\+ )|^@@ -\d"
_HUNK = re.compile(r"@@+ ?-(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? ?@@")
_INDEX = re.compile(r"([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})")
_COMMIT = re.compile(r"(?:From|commit) [0-9a-f]{40}")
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
    updates, prose = [], []
    at = commit = 0
    while at < len(lines):
        if lines[at].startswith(("diff --cc ", "diff --combined ")):
            raise malformed(
                "A combined diff of a merge cannot be applied; use `git diff A B`, or --range"
            )
        if _starts_file(lines, at):
            update, at = _file(lines, at)
            last = at >= len(lines)
            mid_line = last and not text.endswith("\n")
            updates.append(update._replace(commit=commit, ends_input=last, ends_mid_line=mid_line))
        elif _HUNK.match(lines[at]):
            raise malformed(
                f"The hunk on line {at + 1} of the patch follows no file header; add `--- a/PATH` and `+++ b/PATH`"
            )
        else:
            commit += bool(_COMMIT.match(lines[at]))
            prose.append(lines[at])
            at += 1
    return updates, "\n".join(prose)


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


def _file(lines: list[str], at: int) -> tuple[Update, int]:
    fields: dict[str, str] = {}
    old: str | None = ""
    new: str | None = ""
    header, no_prefix = lines[at].rstrip("\r"), False
    if header.startswith("diff --git "):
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
    chunks = []
    while (start := _next_hunk(lines, at)) is not None:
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
        is_whole = at < len(lines) or bool(chunks[-1].lines)
    else:
        is_whole = bool(packed or opaque) or _needs_no_hunk(header, fields, new_blob)
    if not is_whole:
        raise malformed(f"The patch has no hunk for {new or old}; it may have been cut off")
    executable = mode == "100755" if "new mode" in fields or "new file mode" in fields else None
    update = Update(old, new, chunks, prefixed, "copy to" in fields, executable, opaque, packed)
    return update._replace(old_blob=old_blob, new_blob=new_blob), at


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


def _next_hunk(lines: list[str], at: int) -> int | None:
    """A reply may put prose and fences between the hunks of one file."""
    for index in range(at, len(lines)):
        if lines[index].startswith("@@"):
            return index
        if _starts_file(lines, index) or lines[index].startswith("diff --c"):
            break
    return None


def _chunk(lines: list[str], at: int) -> tuple[Chunk, int]:
    numbers = _HUNK.match(lines[at])
    counts = [int(numbers[n] or 1) for n in (2, 4)] if numbers else None
    end = (counts and _end_by_counts(lines, at + 1, *counts)) or _end_by_shape(lines, at + 1)
    body: list[tuple[str, str]] = []
    for line in lines[at + 1 : end]:
        if line.startswith("\\"):
            body[-1:] = [(tag, text.removesuffix("\n")) for tag, text in body[-1:]]
        else:
            body.append(
                (line[0], line[1:] + "\n") if line[:1] in (" ", "+", "-") else (" ", line + "\n")
            )
    chunk = Chunk(body)
    if numbers and counts:
        old, new = (
            max(int(numbers[n]) - bool(chunk.side(without)), 0)
            for n, without in ((1, "+"), (3, "-"))
        )
        missing = (counts[0] - len(chunk.side("+")), counts[1] - len(chunk.side("-")))
        chunk = chunk._replace(start=old, new_start=new, missing=missing)
    return chunk, end


def _end_by_counts(lines: list[str], at: int, old: int, new: int) -> int | None:
    while at < len(lines) and (old or new or lines[at].startswith("\\")):
        tag = lines[at].rstrip("\r")[:1] or " "
        old, new = old - (tag in " -"), new - (tag in " +")
        next_file = (
            tag == "-"
            and _starts_file(lines, at)
            and lines[at + 2 : at + 3]
            and lines[at + 2].startswith("@@")
            and (old, new) != (0, 1)
        )
        if tag not in " -+\\" or old < 0 or new < 0 or next_file:
            return None
        at += 1
    if old or new:
        return None
    rest = _end_by_shape(lines, at)
    more = [line for line in lines[at:rest] if line.startswith(("+", "-"))]
    is_list = lines[at : at + 1] == [""] and all(re.match(r"- [^ ]", line) for line in more)
    return at if not more or is_list else None


def _end_by_shape(lines: list[str], at: int) -> int:
    """After the last line that looks like part of a hunk."""
    end, unmarked = at, 0
    for index in range(at, len(lines)):
        line = lines[index].rstrip("\r")
        if (
            line.startswith(("@@", "```", "~~~", "diff ", "Index: ", "From ", "commit "))
            or (
                line in ("-- ", "--", "---")
                and re.match(r"\d+\.\d|$", "".join(lines[index + 1 : index + 2]))
            )
            or _starts_file(lines, index)
        ):
            break
        if line[:1] in ("+", "-", "\\") or (line[:1] == " " and not unmarked):
            end, unmarked = index + 1, 0
        elif line[:1] not in ("", " "):
            # Models drop the space before context that starts at the margin. Prose follows a gap.
            unmarked += 1
            if unmarked > 3 or re.match(r"[A-Z*#]\S* \S+ \S+ .*[.:]$", line[:300]):
                break
    return end
