"""Functions that had a working body and now have a stub."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from editgate.analysis import promises, syntax_tree
from editgate.analysis.bodies import Function, Remark
from editgate.analysis.facts import Facts
from editgate.errors import Unverifiable
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.records import NamedTuple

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
    """The deleted lines of its body."""
    promised: bool
    """A new comment says that the real thing comes later."""


def stubs(facts: Facts, edit: FileEdit, reported: Sequence[int]) -> Iterator[Stub]:
    """`reported` holds the lines of placeholders, whose functions need no second finding."""
    if re.search(_TEST_PATH, edit.path):
        return
    near = [range(hunk.after.start - 1, hunk.after.stop + 1) for hunk in edit.hunks]
    suspects = [
        function
        for function in _functions(facts, edit.after, near)
        if function.kind != "works"
        and not any(line in function.lines for line in reported)
        and not _needs_no_body(function)
        and _is_unfinished(function, edit)
    ]
    if not suspects or not facts.parses(edit.after):
        return
    before, after = _functions(facts, edit.before), _functions(facts, edit.after)
    for new in suspects:
        old = _former_self(new, before, after)
        if old is None or old.kind != "works":
            continue
        promise = _promise(new, edit)
        lost = _lost_lines(facts, edit, old)
        if lost and (promise or not _is_overridden(facts, edit, new, after)):
            line = promise.line if promise and promise.place != "above" else new.line
            yield Stub(new.name, line, lost, promise is not None)


def _functions(facts: Facts, source: Source, near: Sequence[range] | None = None) -> list[Function]:
    language = facts.language(source)
    if not (language and language.grammar and language.grammar.bodies):
        return []
    return syntax_tree.ask(syntax_tree.functions, language, source.text, near)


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


def _is_unfinished(function: Function, edit: FileEdit) -> bool:
    """Whether a body that does no work is a stub, by what it and its comments say."""
    if _promise(function, edit):
        return True
    said = [*(r.text for r in function.remarks), function.statement]
    fresh = _new_remarks(function, edit)
    if (
        any(map(promises.retires, said))
        or any(map(promises.gives_reason, (function.statement, *(r.text for r in fresh))))
        or any(r.place == "inside" and promises.is_prose(r.text) for r in fresh)
    ):
        return False
    if function.kind == "idle":
        return not function.is_constructor
    if function.kind == "constant":
        return promises.returns_unfinished(function.statement)
    return promises.says_unfinished(function.statement)


def _promise(function: Function, edit: FileEdit) -> Remark | None:
    if function.kind == "raises" and not promises.says_unfinished(function.statement):
        return None
    remarks = _new_remarks(function, edit)
    said = "\n".join((function.statement, *(remark.text for remark in remarks)))
    if promises.retires(said):
        return None
    if firm := next((r for r in remarks if promises.promises_firmly(r.text)), None):
        return firm
    if promises.gives_reason(said):
        return None
    return next((remark for remark in remarks if promises.promises(remark.text)), None)


def _new_remarks(function: Function, edit: FileEdit) -> list[Remark]:
    """Line by line. A line that the old body held, as a comment or as code, says nothing new."""
    old = {_bare(line) for line in edit.removed_text.split("\n")}
    return [
        Remark(number, text, remark.place)
        for remark in function.remarks
        for number, text in enumerate(remark.text.split("\n"), remark.line)
        if edit.changed(number) and _bare(text) not in old
    ]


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


def _lost_lines(facts: Facts, edit: FileEdit, old: Function) -> list[int]:
    """The body's lines, unless half of them or more are now elsewhere in the change."""
    lines = {
        number: text
        for statement in old.work
        for number in statement
        if re.search(r"\w", text := edit.before.line(number).strip())
    }
    # A line that the diff paired with one of another function has moved there.
    lost = [n for n in lines if edit.changed(n, "before")]
    moved = sum(len(lines[n]) for n in lost if lines[n] in facts.all_written_lines)
    kept = sum(len(text) for n, text in lines.items() if n not in lost)
    return lost if 2 * (moved + kept) < sum(map(len, lines.values())) else []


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
