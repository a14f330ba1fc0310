"""editgate's lines in a manager's configuration. Marks around them let all other lines stay."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from editgate.install import documents, scripts
from editgate.model.text import decode
from editgate.system import files
from editgate.system.git import decode_path, encode_path

Table = dict[Any, Any]


def rewrite(path: Path, edit: Callable[[str], str], is_right: Callable[[Table], bool]) -> bool:
    """Edits a file's text, but only if the parser finds the intended settings in the result."""
    old = decode(path.read_bytes())
    text = edit(old.text)
    settings = documents.parse(path, text)
    if settings is None or not is_right(settings):
        return False
    if text != old.text:
        files.write(path, old._replace(text=text).encode())
    return True


def with_block(text: str, after: int, indent: int, hook: str, lines: str) -> str:
    """Inserts marked lines below the line that holds the offset `after`, or else at the end."""
    newline = "\r\n" if "\r\n" in text else "\n"
    at = text.find("\n", after) + 1 or len(text)
    head = text[:at] + newline * (text[at - 1 : at] not in ("", "\n"))
    block = f"{_opening(hook)} `editgate uninstall` removes these lines\n{lines}# <<< editgate\n"
    return head + textwrap.indent(block, " " * indent).replace("\n", newline) + text[at:]


def without_blocks(text: str, hooks: Sequence[str]) -> str:
    openings = tuple(_opening(hook).encode() for hook in hooks)
    return decode_path(
        scripts.BLOCK.sub(
            lambda block: b"" if block[0].lstrip().startswith(openings) else block[0],
            encode_path(text),
        )
    )


def _opening(hook: str) -> str:
    return f"# >>> editgate {hook}:"
