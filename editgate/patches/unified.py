"""Unified diffs, from git, mail, `diff -u` or a model. Hunk counts are a hint, not a promise."""

from __future__ import annotations

import re

from editgate.patches.operations import Chunk, Operation, Update, malformed

OPENER = r"^(?:\x1b\[[\d;]*m|[ \t>]{1,40})?(?:diff --(?:git|cc|combined) |--- .*\n.{0,40}\+\+\+ )|^@@ -\d"
_HUNK = re.compile(r"@@+ ?-(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? ?@@")
_NO_FILE = ("/dev/null", "dev/null", "nul", "a/dev/null", "b/dev/null")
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
    at = 0
    while at < len(lines):
        if lines[at].startswith(("diff --cc ", "diff --combined ")):
            raise malformed(
                "A combined diff of a merge cannot be applied; use `git diff A B`, or --range"
            )
        if _starts_file(lines, at):
            update, at = _file(lines, at)
            updates.append(update)
        elif _HUNK.match(lines[at]):
            raise malformed(
                f"The hunk on line {at + 1} of the patch follows no file header; add `--- a/PATH` and `+++ b/PATH`"
            )
        else:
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
    if lines[at].startswith("diff --git "):
        old, new = _git_paths(lines[at][11:].rstrip("\r"))
        at += 1
        while at < len(lines) and (field := _GIT_FIELD.match(lines[at])):
            fields[field[1]] = field[2].rstrip("\r")
            at += 1
    if at < len(lines) and lines[at].startswith("--- ") and _starts_file(lines, at):
        old, new = _header_path(lines[at]), _header_path(lines[at + 1])
        at += 2
    moved = [
        _unquote(fields[key])
        for key in ("rename from", "rename to", "copy from", "copy to")
        if key in fields
    ]
    prefixed = False
    if len(moved) == 2:
        old, new = moved
    elif _has_git_prefixes(old, new):
        old, new = old and old[2:], new and new[2:]
    else:
        prefixed = True
    if not (old or new):
        raise malformed(f"The file header before line {at + 1} of the patch names no file")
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
    opaque = "Binary files" in fields or "GIT binary" in fields or mode in ("120000", "160000")
    if not chunks and not fields:
        raise malformed(f"The patch has no hunk for {new or old}; it may have been cut off")
    old, new = (
        (None if "new file mode" in fields else old),
        (None if "deleted file mode" in fields else new),
    )
    executable = mode == "100755" if "new mode" in fields or "new file mode" in fields else None
    return Update(old, new, chunks, prefixed, "copy to" in fields, executable, opaque), at


def _has_git_prefixes(old: str | None, new: str | None) -> bool:
    """`a/` and `b/`, or the two different letters that `diff.mnemonicPrefix` gives."""
    prefixes = {path[:2] for path in (old, new) if path}
    return prefixes <= {"a/", "b/"} or (len(prefixes) == 2 and prefixes <= {"c/", "i/", "o/", "w/"})


def _next_hunk(lines: list[str], at: int) -> int | None:
    """A reply may put prose and fences between the hunks of one file."""
    for index in range(at, len(lines)):
        if lines[index].startswith("@@"):
            return index
        if _starts_file(lines, index) or lines[index].startswith("diff --c"):
            break
    return None


def _git_paths(names: str) -> tuple[str, str]:
    if quoted := re.fullmatch(r'("(?:[^"\\]|\\.)*"|\S+) ("(?:[^"\\]|\\.)*"|\S+)', names):
        return _unquote(quoted[1]), _unquote(quoted[2])
    middle = len(names) // 2  # With spaces in them, the two names are the same length.
    return names[:middle], names[middle + 1 :]


def _header_path(line: str) -> str | None:
    name, _, stamp = line[4:].rstrip("\r").partition("\t")
    name = _unquote(re.sub(r" +\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*", "", name[:5000]).strip())
    return None if name in _NO_FILE or stamp.startswith(("1970-01-01", "1969-12-31")) else name


def _unquote(name: str) -> str:
    if len(name) < 2 or name[0] != '"' or name[-1] != '"':
        return name
    letters = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))

    def unescape(found: re.Match[bytes]) -> bytes:
        return bytes(
            [int(found[1], 8) if len(found[1]) == 3 else letters.get(found[1][0], found[1][0])]
        )

    data = re.sub(rb"\\([0-3][0-7]{2}|.)", unescape, name[1:-1].encode(errors="surrogateescape"))
    return data.decode(errors="surrogateescape")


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
    if numbers:
        old, new = (
            max(int(numbers[n]) - bool(chunk.side(without)), 0)
            for n, without in ((1, "+"), (3, "-"))
        )
        chunk = chunk._replace(start=old, new_start=new)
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
