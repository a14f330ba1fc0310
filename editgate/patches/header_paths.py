"""The paths in the headers of a unified diff."""

from __future__ import annotations

import re

_NO_FILE = ("/dev/null", "dev/null", "nul", "a/dev/null", "b/dev/null")


def has_git_prefixes(old: str | None, new: str | None) -> bool:
    """`a/` and `b/`, or the two different letters that `diff.mnemonicPrefix` gives."""
    if old == new:
        return False
    prefixes = {path[:2] for path in (old, new) if path}
    return prefixes <= {"a/", "b/"} or (len(prefixes) == 2 and prefixes <= {"c/", "i/", "o/", "w/"})


def git_paths(names: str) -> tuple[str, str]:
    if quoted := re.fullmatch(r'("(?:[^"\\]|\\.)*"|\S+) ("(?:[^"\\]|\\.)*"|\S+)', names):
        return unquote(quoted[1]), unquote(quoted[2])
    middle = len(names) // 2  # With spaces in them, the two names are the same length.
    return names[:middle], names[middle + 1 :]


def header_path(line: str) -> str | None:
    name, _, stamp = line[4:].rstrip("\r").partition("\t")
    name = unquote(re.sub(r" +\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*", "", name[:5000]).strip())
    return None if name in _NO_FILE or stamp.startswith(("1970-01-01", "1969-12-31")) else name


def unquote(name: str) -> str:
    if len(name) < 2 or name[0] != '"' or name[-1] != '"':
        return name
    letters = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))

    def unescape(found: re.Match[bytes]) -> bytes:
        return bytes(
            [int(found[1], 8) if len(found[1]) == 3 else letters.get(found[1][0], found[1][0])]
        )

    data = re.sub(rb"\\([0-3][0-7]{2}|.)", unescape, name[1:-1].encode(errors="surrogateescape"))
    return data.decode(errors="surrogateescape")
