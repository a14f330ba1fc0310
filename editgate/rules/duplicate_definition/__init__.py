from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from editgate.languages import questions
from editgate.languages.spec import Language
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.model.traits import Traits
from editgate.records import NamedTuple
from editgate.rules.duplicate_definition.keys import newly_repeated
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
A definition or a key now appears twice.

Where the language allows that, the later one silently wins, and this is a warning. Where it does
not (`const` or a default export in JavaScript, a function in Go or Rust, a method in Java, C# or PHP)
it is an error. Overloads, property setters, and definitions in different branches or under `cfg` do
not count. Nor does a Rust import from a crate that cannot be read, which may bring only a macro.

Two Flask views with one endpoint on the same application or blueprint are an error, since Flask refuses
to start. It is a warning if the application is imported, or if a decorator may rename one of the views.

A key twice in one YAML or JSON mapping, Python dict or JavaScript object is a warning, since most
readers keep the last. It is an error where the reader refuses it: in TypeScript, a GitHub workflow or
action, a Compose file and pnpm's files. In TOML it is a `syntax-error`. Overriding a merged key (`<<`)
does not count, nor do the keys that stand for comments in JSON, such as `"//"`.

```diff
 class Cart:
     def add(self, item): ...
+    def add(self, item, count): ...
```

**Repair:** keep one, or rename the other.

**Blind spots:** definitions in different files, except within a Go package; a Python function that is
used before it is defined again; notebooks, C, C++, Kotlin, Swift, Zig and shell.
"""


class _Repeat(NamedTuple):
    name: str
    line: int
    column: int
    first_line: int
    fatal: bool


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    language = facts.syntax.language(edit.after)
    if language is None or edit.deleted or edit.after.binary or edit.path.endswith(".ipynb"):
        return
    if language.grammar and language.grammar.identity and not language.symbols:
        yield from _new(edit, facts, lambda source: _repeats(facts, language, source))
    elif language.name == "python" and _may_have_views(edit.after.text):
        yield from _new(edit, facts, lambda source: _views(facts, source), "the endpoint ")
    elif language.repeated_keys and facts.breakage(edit).state == "sound":
        for key, cause in newly_repeated(facts.syntax, edit, language.repeated_keys):
            harm = f"{key.refused_by} refuses the file" if key.refused_by else "one value is lost"
            yield finding(
                "duplicate-definition",
                edit.after,
                (key.line, key.column),
                f"the key `{key.name}` is already on line {key.first_line}, so {harm}",
                "keep one of the two, or start a new entry between them",
                severity="error" if key.refused_by else "warning",
                cause=cause,
                width=len(key.name),
                label="written again here",
                subject=key.name,
            )


def by_index(facts: Facts) -> Iterator[Finding]:
    found = (finding for finding in facts.breaks if finding.rule == RULE.name)
    return (finding for finding in found if not finding.path.endswith(".ipynb"))


def _may_have_views(text: str) -> bool:
    return "flask" in text and text.count("@") > 1


def _views(facts: Facts, source: Source) -> Iterator[_Repeat]:
    from editgate.languages.python.endpoints import repeated_endpoints

    if source.text and facts.syntax.is_in(source, "python") and facts.syntax.parses(source):
        yield from (_Repeat(*found) for found in facts.syntax.ask(source, repeated_endpoints))


def _new(
    edit: FileEdit, facts: Facts, repeats_in: Callable[[Source], Iterator[_Repeat]], kind: str = ""
) -> Iterator[Finding]:
    repeats = list(repeats_in(edit.after))
    if not any(edit.changed(line) for r in repeats for line in (r.line, r.first_line)):
        return
    if not (edit.added or facts.syntax.parses(edit.before)):
        return
    old = Counter(repeat.name for repeat in repeats_in(edit.before))
    new = Counter(repeat.name for repeat in repeats) - old
    for name, line, column, first_line, fatal in repeats:
        cause = edit.cause(line) or edit.cause(first_line)
        if name in new and cause:
            yield finding(
                "duplicate-definition",
                edit.after,
                (line, column),
                f"{kind}`{name}` is already defined on line {first_line}",
                "keep one of the two, or rename the other",
                severity="error" if fatal else "warning",
                cause=cause,
                width=len(name),
                label="defined again here",
                subject=name,
            )


def _repeats(facts: Facts, language: Language, source: Source) -> Iterator[_Repeat]:
    """For a language that has no reader of symbols."""
    if not source.text or not facts.syntax.parses(source):
        return
    first: dict[object, int] = {}
    for item in facts.syntax.ask(source, questions.definitions):
        if item.identity:
            key = (item.block, item.owners, item.name, item.identity[0])
            if key in first:
                yield _Repeat(item.name, item.line, item.column, first[key], item.identity[1])
            first.setdefault(key, item.line)


RULE = Rule(
    "duplicate-definition",
    MANUAL,
    check,
    by_index,
    Traits(resolved=True, ruff_codes=frozenset({"F811"})),
)
