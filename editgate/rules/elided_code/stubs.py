"""Functions that had a working body and now have a stub."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.languages import questions
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.rules.elided_code import todo_patterns
from editgate.rules.facts import Facts
from editgate.syntax.functions import Comment, Function

_TEST_PATH = r"""(?x)
    (?i:(?:^|/)(?:_*(?:tests?|specs?|mocks?|fakes?|stubs?|fixtures?)_*|test[-_]?(?:data|utils?|ing)|[\w.]+\.tests?)/)
    | (?:^|/)(?:(?:test|mock|fake)_[^/]*|conftest\.py|(?:tests?|mocks?|fakes?)\.\w+)$
    | (?:[._](?:test|spec|mock|fake|stub|stories)|Tests?)\.\w+$ | \.pyi$
"""
_DOUBLE = r"(?:^_*|\ )(?:(?:Fake|Mock|Stub|Dummy|No[oO]p|Null)(?![a-z])|(?:fake|mock|stub|dummy|noop)[A-Z_])"
_TEST_CALL = r"[xf]?(?:it|test|describe|suite|specify)[.(]"
_TEST_MARK = (
    r"(?:@|\[)(?:[\w.:]+[.:])?(?:\w*Test|test|rstest|fixture|Fact|Theory)\b|cfg\(test\)|TestCase\b"
)
_ABSTRACT = r"@(?:\w+\.)?(?:abstract\w+|overload|singledispatch\w*)\b"
_RETIRED = r"(?i)[@\[][\w.:]*(?:deprecated|obsolete)|@available\(.*(?:deprecated|unavailable)"


class Stub(NamedTuple):
    name: str
    line: int
    lost: list[int]
    """The lines of its old body that are now nowhere."""
    promised: bool
    """A new comment says that the real thing comes later."""


def stubs(
    facts: Facts, edit: FileEdit, idle: Sequence[Function], reported: Sequence[int]
) -> Iterator[Stub]:
    """`reported` holds the lines of placeholders, whose functions need no second finding."""
    if re.search(_TEST_PATH, edit.path):
        return
    suspects = [
        function
        for function in idle
        if not any(line in function.lines for line in reported)
        and not _needs_no_body(function)
        and _may_be_unfinished(function)
    ]
    if not suspects or not facts.syntax.parses(edit.after):
        return
    before, after = _functions(facts, edit.before), _functions(facts, edit.after)
    for new in suspects:
        old = _former_self(new, before, after)
        if old is None or old.kind != "works" or _is_minified(old, before):
            continue
        fresh = _new_comments(edit, old, new)
        todo = _todo(new, fresh)
        if not todo and not _is_unexplained(new, fresh):
            continue
        lost = _lost_lines(facts, edit, old, new)
        if lost and (todo or not _is_overridden(facts, edit, new, after)):
            line = todo.line if todo and todo.place != "above" else new.line
            yield Stub(new.name, line, lost, todo is not None)


def _functions(facts: Facts, source: Source) -> list[Function]:
    language = facts.syntax.language(source)
    if not (language and language.grammar and language.grammar.bodies):
        return []
    return facts.syntax.ask(source, questions.functions, None)


def _needs_no_body(function: Function) -> bool:
    names = (*function.owners, function.name)
    owner = function.context[-1] if function.context else ""
    return bool(
        re.search(_ABSTRACT, function.signature)
        or re.search(r"class .*[(,.] ?Protocol\b", owner)
        or any(re.search(_DOUBLE, name) or re.match(_TEST_CALL, name) for name in names)
        or any(
            re.search(_TEST_MARK, signature) or re.search(_RETIRED, signature)
            for signature in (function.signature, *function.context)
        )
    )


def _may_be_unfinished(function: Function) -> bool:
    """Most constants are honest, and their file's old text need not be read."""
    if function.kind == "raises":
        return todo_patterns.says_unfinished(function.statement)
    return (
        function.kind == "idle"
        or todo_patterns.returns_unfinished(function.statement)
        or any(todo_patterns.is_todo(comment.text) for comment in function.comments)
    )


def _is_unexplained(function: Function, fresh: Sequence[Comment]) -> bool:
    """Whether a body with no promise is a stub all the same."""
    if function.kind == "constant" and not todo_patterns.returns_unfinished(function.statement):
        return False
    return not (
        (function.kind == "idle" and function.is_constructor)
        or any(
            map(todo_patterns.retires, (function.statement, *(r.text for r in function.comments)))
        )
        or any(map(todo_patterns.gives_reason, (function.statement, *(r.text for r in fresh))))
        or any(r.place == "inside" and todo_patterns.is_prose(r.text) for r in fresh)
    )


def _todo(function: Function, fresh: Sequence[Comment]) -> Comment | None:
    said = "\n".join((function.statement, *(comment.text for comment in fresh)))
    if todo_patterns.retires(said):
        return None
    if firm := next((r for r in fresh if todo_patterns.is_firm_todo(r.text)), None):
        return firm
    if todo_patterns.states_purpose(said):
        return None
    return next((comment for comment in fresh if todo_patterns.is_todo(comment.text)), None)


def _new_comments(edit: FileEdit, old: Function, new: Function) -> list[Comment]:
    """Line by line. A line that the old function held, as a comment or as code, says nothing new."""
    known = {_bare(edit.before.line(number)) for number in old.lines}
    known |= {_bare(line.text) for line in _comment_lines(old)}
    return [line for line in _comment_lines(new) if _bare(line.text) not in known]


def _comment_lines(function: Function) -> Iterator[Comment]:
    for comment in function.comments:
        for number, text in enumerate(comment.text.split("\n"), comment.line):
            yield Comment(number, text, comment.place)


def _bare(line: str) -> str:
    return line.strip(" \t#/*")


def _former_self(
    new: Function, before: Sequence[Function], after: Sequence[Function]
) -> Function | None:
    olds, news = (
        [f for f in side if (f.owners, f.name) == (new.owners, new.name)]
        for side in (before, after)
    )
    if len(olds) > 1 or len(news) > 1:  # Overloads, accessors, or one for each platform.
        olds, news = ([f for f in side if f.signature == new.signature] for side in (olds, news))
    return olds[news.index(new)] if len(olds) == len(news) else None


def _is_minified(function: Function, others: Sequence[Function]) -> bool:
    """It shares its only line with a stranger. A minifier deals out the names anew in each build."""
    own = (*function.owners, function.name)
    return len(function.lines) == 1 and any(
        function.lines.start in other.lines
        and any(a != b for a, b in zip(own, (*other.owners, other.name), strict=False))
        for other in others
    )


def _lost_lines(facts: Facts, edit: FileEdit, old: Function, new: Function) -> list[int]:
    """The body's lines, unless half of them or more are now elsewhere in the change."""
    lines = {
        number: text
        for statement in old.work
        for number in statement
        if re.search(r"\w", text := edit.before.line(number).strip())
    }
    commented_out = {line.text.strip() for line in _comment_lines(new)}
    # The diff may pair a line with its copy in another function, and then shows it as unchanged.
    lost = [
        number
        for number, text in lines.items()
        if text in commented_out
        or (edit.changed(number, "before") and text not in facts.all_written_lines)
    ]
    return lost if 2 * sum(len(lines[n]) for n in lost) > sum(map(len, lines.values())) else []


def _is_overridden(facts: Facts, edit: FileEdit, base: Function, own: Sequence[Function]) -> bool:
    """Its work may be done by a subclass in its file, or by a namesake that the change wrote."""
    owner = base.owners[-1] if base.owners else None
    for other in own:
        if other.name == base.name and other.kind == "works" and other.owners != base.owners:
            inherits = owner in re.findall(r"\w+", " ".join(other.context))
            if inherits or edit.changed(other.lines.start):
                return True
    for original in facts.change.edits:
        if original.path != edit.path and original.after.entry.kind == "file":
            with suppress(Unverifiable):
                elsewhere = original.unread()
                if base.name in elsewhere.added_text and any(
                    f.name == base.name and f.kind == "works" and elsewhere.changed(f.lines.start)
                    for f in _functions(facts, elsewhere.after)
                ):
                    return True
    return False
