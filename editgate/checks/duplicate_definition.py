from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editgate.analysis.facts import Facts, ask_grammar
from editgate.languages.spec import Language
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.source import Source

MANUAL = """\
A definition now appears twice.

Where the language allows that, the later one silently wins, and this is a warning. Where it does
not (`const` in JavaScript, a function in Go or Rust, a method in Java, C# or PHP) it is an error.
Overloads, property setters, and definitions in different branches or under `cfg` do not count.

```diff
 class Cart:
     def add(self, item): ...
+    def add(self, item, count): ...
```

**Repair:** keep one, or rename the other.

**Blind spots:** definitions in different files; a Python function that is used before it is defined
again; C, C++, Kotlin, Swift, Zig and shell.
"""


_FEW = 20


class _Repeat(NamedTuple):
    name: str
    line: int
    column: int
    first_line: int
    fatal: bool


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    language = facts.language(edit.after)
    if language is None or edit.deleted or edit.after.binary or edit.path.endswith(".ipynb"):
        return
    if language.name != "python" and not _may_repeat(edit, language):
        return
    repeats = list(_repeats(facts, language, edit.after))
    if not any(edit.changed(line) for r in repeats for line in (r.line, r.first_line)):
        return
    if not (edit.added or facts.parses(edit.before)):
        return
    old = Counter(repeat.name for repeat in _repeats(facts, language, edit.before))
    new = Counter(repeat.name for repeat in repeats) - old
    for name, line, column, first_line, fatal in repeats:
        cause = edit.cause(line) or edit.cause(first_line)
        if name in new and cause:
            # A component's two script blocks may each declare the same name.
            forbidden = fatal and edit.after not in facts.inner
            yield finding(
                "duplicate-definition",
                edit.after,
                (line, column),
                f"`{name}` is already defined on line {first_line}",
                "keep one of the two, or rename the other",
                severity="error" if forbidden else "warning",
                cause=cause,
                width=len(name),
                label="defined again here",
                subject=name,
            )


def _may_repeat(edit: FileEdit, language: Language) -> bool:
    grammar = language.grammar
    if not grammar or not grammar.identity:
        return False
    added = set(re.findall(grammar.defining, edit.added_text))
    text = edit.after.text
    if len(added) <= _FEW:  # The pattern is slow, so it sees only the lines that matter.
        repeated = [name for name in added if text.count(name) > 1]
        text = (
            "\n".join(line for line in edit.after.lines if any(map(line.__contains__, repeated)))
            if repeated
            else ""
        )
    counts = Counter(re.findall(grammar.defining, text))
    return any(counts[name] > 1 for name in added) or "import " in edit.added_text


def _repeats(facts: Facts, language: Language, source: Source) -> Iterator[_Repeat]:
    if not source.text or not facts.parses(source):
        return
    if language.name == "python":
        yield from _python_repeats(facts, source)
        return
    from editgate.analysis.syntax_tree import definitions

    first: dict[object, int] = {}
    for item in ask_grammar(definitions, language, source.text):
        if item.identity:
            key = (item.block, item.owners, item.name, item.identity[0])
            if key in first:
                yield _Repeat(item.name, item.line, item.column, first[key], item.identity[1])
            first.setdefault(key, item.line)


def _python_repeats(facts: Facts, source: Source) -> Iterator[_Repeat]:
    from editgate.analysis.python.lint import lint

    for diagnostic in lint(facts, source).redefined:
        found = re.search(r"`(\w+)` from (?:cell \d+, )?line (\d+)", diagnostic.message)
        lines = (int(found[2]), diagnostic.line) if found else (0, 0)
        heads = [re.match(r"\s*(?:async )?(?:def|class) ", source.line(line)) for line in lines]
        above = [source.line(line - 1).strip() for line in lines]
        # A decorator may register each definition, as a dispatcher or a route does.
        registers = any(
            re.match(r"@(?!staticmethod|classmethod|property|pytest\.mark)", a) for a in above
        )
        if found and heads[0] and heads[1] and heads[0].end() and not registers:
            if len({len(head[0]) - len(head[0].lstrip()) for head in heads if head}) == 1:
                yield _Repeat(found[1], diagnostic.line, heads[1].end() + 1, lines[0], False)
