"""Turns a tool's name and arguments into operations, whatever envelope carried them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from editgate.patches.operations import (
    MAX_CALLS,
    Operation,
    Replace,
    ReplaceLines,
    Update,
    Write,
    malformed,
)
from editgate.records import NamedTuple

_EDIT_TOOLS = """applydiff applypatch create createfile delete deletefile edit editfile fileeditor
insert multiedit multireplacestringinfile patch replace replaceinfile replacestringinfile
searchreplace strreplace strreplacebasededittool strreplaceeditor texteditor write writefile writetofile"""
_SPELLINGS = {
    "path": ("path", "filepath", "file", "filename", "targetfile", "absolutepath"),
    "old": ("oldstring", "oldstr", "oldtext", "old", "search"),
    "new": ("newstring", "newstr", "newtext", "new", "replace", "inserttext"),
    "content": ("content", "filetext", "contents", "text"),
    "every": ("replaceall", "allowmultiple"),
    "line": ("insertline",),
    "patch": ("patch", "patchtext", "input", "diff"),
    "command": ("command",),
    "edits": ("edits", "replacements"),
}
_MEANING = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings}


Parse = Callable[[str], list[Operation]]


class Call(NamedTuple):
    name: str
    arguments: object


def is_edit_tool(name: str) -> bool:
    return _plain(re.split(r"__|[.:]", name)[-1]) in _EDIT_TOOLS.split()


def operations_of(call: Call, parse: Parse) -> list[Operation]:
    """`parse` reads a patch that is given as an argument."""
    name, arguments = call
    if not is_edit_tool(name):
        raise malformed(
            f"`{name}` is not a tool that edits a file, and nothing is ever run; send only edits"
        )
    given = _Arguments(name, {"patch": arguments} if isinstance(arguments, str) else arguments)
    command = given.text("command") if "command" in given.values else ""
    if "patch" in given.values or "*** Begin Patch" in command:
        return _inner_patch(given, command, parse)
    if command not in ("", "create", "str_replace", "insert"):
        raise malformed(
            f"`{name}` with the command `{command[:40]}` edits nothing; send only edits"
        )
    if "edits" in given.values:
        edits = given.values["edits"]
        if not isinstance(edits, list) or not 0 < len(edits) <= MAX_CALLS:
            raise malformed(f"`edits` in the `{name}` call must list from 1 to {MAX_CALLS} edits")
        each = [_Arguments(name, edit) for edit in edits]
        return [_replacement((e if "path" in e.values else given).text("path"), e) for e in each]
    path = given.text("path")
    if "delete" in name.lower():
        return [Update(path, None)]
    if command == "insert" or (not command and "line" in given.values):
        line = str(given.values.get("line"))
        if not re.fullmatch(r"[0-9]{1,9}", line):
            raise malformed(f"`insert_line` in the `{name}` call must be a line number")
        return [ReplaceLines(path, int(line) + 1, int(line), given.text("new"))]
    if command == "create" or (not command and "old" not in given.values):
        return [Write(path, given.text("content"))]
    return [_replacement(path, given)]


def _replacement(path: str, given: _Arguments) -> Operation:
    # Only Anthropic's editor lets a missing replacement mean a deletion.
    omitted = given.values.get("command") == "str_replace" and "new" not in given.values
    old, new = given.text("old"), "" if omitted else given.text("new")
    return (
        Replace(path, old, new, given.values.get("every") in (True, "true"))
        if old
        else Write(path, new)
    )


def _inner_patch(given: _Arguments, command: str, parse: Parse) -> list[Operation]:
    text = given.text("patch") if "patch" in given.values else command
    if "path" in given.values and re.match(r"\s*[<-]{5,9} SEARCH", text):
        text = f"{given.text('path')}\n{text.lstrip()}"
    operations = parse(text)
    if not operations:
        raise malformed(f"The `{given.tool}` call holds no patch; send one")
    return operations


def _plain(word: str) -> str:
    return re.sub(r"[_-]", "", word).lower()


class _Arguments:
    def __init__(self, tool: str, arguments: object) -> None:
        if not isinstance(arguments, Mapping):
            raise malformed(f"The arguments of `{tool}` are not an object; send them as one")
        self.tool = tool
        self.values: dict[str, Any] = {}
        spelled: dict[str, str] = {}
        for name, value in arguments.items():
            if (key := _MEANING.get(_plain(name))) and value is not None:
                if self.values.setdefault(key, value) != value:
                    raise malformed(
                        f"`{spelled[key]}` and `{name}` disagree in the `{tool}` call; give one"
                    )
                spelled[key] = name

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if not isinstance(value, str):
            raise malformed(f"The `{self.tool}` call has no text for its {key} argument; add it")
        return value
