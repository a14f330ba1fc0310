"""A Python module's statements and how they nest, read from masked code.

The host's `ast` would reject syntax newer than itself, and takes ten times as long.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from editgate.languages.brackets import net_opened
from editgate.languages.python import LANGUAGE
from editgate.model.source import Source

_LINE = re.compile(r"([ \t\f]*)(\S.*)")
_DEFINITION = re.compile(r"(?:async\s+)?(def|class)\s+(\w+)")
_IMPORT = re.compile(r"(?:^|(?<=[:;]))\s*(?:lazy\s+)?(?:from\b([\w\s.\\]+?)\s*)?\bimport\b([^;]*)")
_ALIAS = re.compile(r"([\w.]+|\*)(?:[\s\\]+as[\s\\]+(\w+))?")
_WRITES_GLOBALS = (
    r"(?<!in )(?<!\*\*)(?<!% )\bglobals\(\s*\)(?!\s*\.(?:get|items|keys|values|copy)\b)"
    r"|\bsys\.modules\s*(?:\[\s*__name__|\.get\(\s*__name__)|\bglobal_enum\b|\._convert_\("
)
_RUNS_CODE = r"(?<![\w.])(?:exec|execfile|locals|vars)\s*\(|\b(?:currentframe|_getframe)\("
_MAKES_MODULES = r"\bsys\.modules\s*(?:\[.*\]\s*=|\.(?:update|setdefault))|\b__path__\s*(?:\+?=|\.)|\bmeta_path\b"


class Statement(NamedTuple):
    offset: int
    code: str
    parent: Statement | None

    def enclosing(self) -> Iterator[Statement]:
        outer = self.parent
        while outer:
            yield outer
            outer = outer.parent

    @property
    def defines(self) -> tuple[str, str] | None:
        """`def` or `class`, and the name."""
        found = _DEFINITION.match(self.code)
        return (found[1], found[2]) if found else None


class Import(NamedTuple):
    module: str
    """With its leading dots."""
    name: str
    """Empty for `import module`."""
    alias: str
    offset: int
    statement: Statement

    @property
    def binds(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]

    @property
    def optional(self) -> bool:
        """Whether the code expects that it may fail."""
        guard = r"try\b|except\b|with\b.*\b(?:suppress|raises|assertRaises\w*)\b"
        around = (self.statement, *self.statement.enclosing())
        return any(re.match(guard, statement.code, re.DOTALL) for statement in around)

    @property
    def for_types_only(self) -> bool:
        around = (self.statement, *self.statement.enclosing())
        return any(
            re.match(r"(?:el)?if\b.*(?:TYPE_CHECKING|MYPY|\bFalse\b)", s.code) for s in around
        )


class Outline:
    def __init__(self, source: Source, code: str | None = None) -> None:
        assert LANGUAGE.lexicon
        self.source = source
        self.code = LANGUAGE.lexicon.mask(source.text).code if code is None else code

    @cached_property
    def statements(self) -> list[Statement]:
        return list(self._read(bodies=True))

    @cached_property
    def top(self) -> list[Statement]:
        """The statements that bind the module's own names."""
        return list(self._read(bodies=False))

    @cached_property
    def imports(self) -> list[Import]:
        return [item for statement in self.statements for item in imports_in(statement)]

    @cached_property
    def top_imports(self) -> list[Import]:
        return [item for statement in self.top for item in imports_in(statement)]

    @cached_property
    def names(self) -> dict[str, int]:
        """Where each module-level name is first bound. When in doubt, a name is included."""
        names: dict[str, int] = {}
        for statement in self.top:
            for name, offset in bound_by(statement):
                names.setdefault(name, offset)
        for declared in re.finditer(r"global\s([\w, \t]+)", self.code):
            names |= dict.fromkeys(re.findall(r"\w+", declared[1]), 0)
        return names

    @cached_property
    def makes_globals(self) -> bool:
        """Whether the module may gain globals that its statements do not show."""
        if re.search(_WRITES_GLOBALS, self.code):
            return True
        return any(not s.defines and re.search(_RUNS_CODE, s.code) for s in self.top)

    @cached_property
    def is_dynamic(self) -> bool:
        """Whether an importer may get names from it that its statements do not show."""
        return "__getattr__" in self.names or self.makes_globals

    @cached_property
    def makes_modules(self) -> bool:
        return re.search(_MAKES_MODULES, self.code) is not None

    @cached_property
    def exported(self) -> set[str] | None:
        """`__all__`, if it is one plain list."""
        lists = [statement for statement in self.top if "__all__" in statement.code]
        if len(lists) != 1 or not re.fullmatch(r'__all__\s*=[\s\[(",)\]]*', lists[0].code):
            return None
        start = lists[0].offset
        return set(
            re.findall(r"""["'](\w+)["']""", self.source.text[start : start + len(lists[0].code)])
        )

    def statement_at(self, offset: int) -> Statement | None:
        index = bisect_right(self.statements, offset, key=lambda statement: statement.offset)
        return self.statements[index - 1] if index else None

    def _read(self, *, bodies: bool) -> Iterator[Statement]:
        code, at = self.code, 0
        blocks: list[tuple[int, Statement]] = []
        while line := _LINE.search(code, at):
            indent, start, at = len(line[1]), line.start(2), line.end()
            depth = net_opened(line[2])
            while (depth > 0 or code[at - 1] == "\\") and (more := _LINE.search(code, at)):
                depth, at = depth + net_opened(more[2]), more.end()
            while blocks and blocks[-1][0] >= indent:
                blocks.pop()
            statement = Statement(start, code[start:at].rstrip(), blocks[-1][1] if blocks else None)
            yield statement
            if not bodies and statement.defines:
                at = self._end_of_body(at, indent)
            elif statement.code.endswith(":"):
                blocks.append((indent, statement))

    def _end_of_body(self, at: int, indent: int) -> int:
        depth = 0
        for outdented in re.compile(rf"\n[ \t]{{0,{indent}}}[^\s)\]}}]").finditer(self.code, at):
            depth += net_opened(self.code[at : outdented.start()])
            at = outdented.start()
            if depth <= 0 and self.code[at - 1] != "\\":
                return at
        return len(self.code)


def imports_in(statement: Statement) -> Iterator[Import]:
    for found in _IMPORT.finditer(statement.code) if "import" in statement.code else ():
        module = re.sub(r"[\s\\]", "", found[1] or "")
        for item in _ALIAS.finditer(statement.code, *found.span(2)):
            origin, name = (module, item[1]) if module else (item[1], "")
            yield Import(origin, name, item[2] or "", statement.offset + item.start(), statement)


def bound_by(statement: Statement) -> Iterator[tuple[str, int]]:
    code, start = statement.code, statement.offset
    if defined := _DEFINITION.match(code):
        yield defined[2], start + defined.start(2)
        return
    if imports := list(imports_in(statement)):
        yield from ((item.binds, item.offset) for item in imports)
        if ";" not in code:
            return
    # `=` inside a call names an argument, so targets end at the last `=` outside brackets.
    end = len(code) if re.match(r"(?:async\s+)?(?:for|case|type)\s", code) else 0
    depth = at = 0
    for sign in re.finditer(r"(?<![=!<>:])=(?!=)", code):
        depth, at = depth + net_opened(code[at : sign.start()]), sign.start()
        end = max(end, at) if depth == 0 else end
    annotated = re.match(r"(?!else\b|try\b|finally\b|except\b)(\w+)\s*:", code)
    targets = code[: annotated.end(1) if annotated and ";" not in code else end]
    words = chain(
        re.finditer(r"\btype\s+(\w+)|(?<![\w.])(\w+)\b(?!\s*[.(\[])", targets),
        re.finditer(r"\bas\s+\(?(\w+)|(\w+)\s*:=", code) if "as" in code or ":=" in code else (),
    )
    yield from ((word[word.lastindex or 0], start + word.start()) for word in words)
