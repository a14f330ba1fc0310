"""Sets the parsers to work on a batch, while this process loads the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from editgate import languages, limits
from editgate.analysis import containment
from editgate.analysis.focus import around_changes
from editgate.errors import Unverifiable
from editgate.languages.parsing import Syntax
from editgate.languages.spec import Language
from editgate.model.change import Change, FileEdit
from editgate.resolve import indexes
from editgate.rules.facts import Facts
from editgate.syntax import pool, questions

_FEW_FILES = 20


@contextmanager
def before_the_rules(change: Change) -> Iterator[Facts]:
    """For a process that has yet to import the gate, to which it then hands these facts."""
    facts = Facts(change)
    with ExitStack() as running:
        if len(change.edits) <= _FEW_FILES:
            for edit in change.edits:
                if languages.name_for_path(edit.path) and _is_a_file(edit):
                    edit.expect()
            give(facts, change.edits, running)
        yield facts


def give(syntax: Syntax, edits: Sequence[FileEdit], running: ExitStack) -> None:
    """These are guesses at what will be asked. A wrong one costs time and changes nothing.

    Closing `running` ends what was not collected.
    """
    edits = [edit for edit in edits if edit not in syntax.begun]
    syntax.begun.update(edits)
    parsed = [(edit, language) for edit in edits if (language := _with_grammar(syntax, edit))]
    parsers = {syntax.parser(edit.after) for edit, _ in parsed}
    for parser in filter(None, parsers if pool.own_cores() > 1 else ()):
        parser.start([edit for edit, _ in parsed if syntax.parser(edit.after) is parser], running)
    if len(parsed) > _FEW_FILES:
        containment.compare_together(syntax, [edit for edit, _ in parsed])
        parsed = [(edit, language) for edit, language in parsed if edit not in syntax.compared]
    size = sum(len(edit.before.data) + len(edit.after.data) for edit, _ in parsed)
    if size <= limits.TREE_BYTES and pool.can_get_ahead():
        # Small files are wanted first, but the longest task must not be the last to begin.
        parsed.sort(key=lambda pair: len(pair[0].after.data))
        parsed = parsed[-1:] + parsed[:-1]
        pool.get_ahead(group for pair in parsed for group in _groups(syntax, *pair, size))


def follow_up(facts: Facts) -> None:
    """What the head start has read shows what else will be needed. Small files are ready first."""
    edits = [edit for edit in facts.edits if edit.after in facts.announced]
    edits.sort(key=lambda edit: len(edit.after.data))
    with suppress(Exception):  # The rule that meets it again reports it.
        families = set()
        for edit in edits:
            if family := facts.family_to_compare(edit):
                facts.comparison(family).look_ahead(edit)
                families.add(family)
        for family in families:
            facts.comparison(family).search_ahead()


def _is_a_file(edit: FileEdit) -> bool:
    return not edit.deleted and edit.before.entry.kind == edit.after.entry.kind == "file"


def _with_grammar(syntax: Syntax, edit: FileEdit) -> Language | None:
    if not _is_a_file(edit):
        return None
    try:
        language = languages.name_for_path(edit.path) and syntax.language(edit.after)
        usable = language and not (edit.before.binary or edit.after.binary)
    except Unverifiable:
        return None
    has_grammar = language and language.grammar and language.grammar.trust != "confirms"
    return language if language and usable and has_grammar else None


def _groups(
    syntax: Syntax, edit: FileEdit, language: Language, total: int
) -> Iterator[Iterable[pool.Job]]:
    """The second side of a file is parsed from the first, unless a core would be idle meanwhile."""
    jobs = _jobs(syntax, edit, language)
    is_most = len(edit.before.data) + len(edit.after.data) > total / 2
    if is_most and not (edit.added or syntax.can_survey(edit) or syntax.excerpts(edit)):
        yield from ([job] for job in jobs)
    else:
        yield jobs


def _jobs(syntax: Syntax, edit: FileEdit, language: Language) -> Iterator[pool.Job]:
    parser = syntax.parser(edit.after)
    excerpts = syntax.excerpts(edit)
    if syntax.can_survey(edit):
        more = edit.path, edit.before.text
        yield questions.job(questions.survey, language, edit.after.text, *more)
    elif parser is None:
        yield questions.job(questions.faults, language, edit.after.text)
    elif excerpts and excerpts.pairs:
        yield containment.job(syntax, edit, excerpts)
    if language.symbols and not (excerpts and excerpts.pairs == []):
        old, new = around_changes(edit)
        syntax.announced[edit.after] = [new]
        yield indexes.job(edit.after, language, new, parser.usual_hints if parser else None)
        if not edit.added:
            syntax.announced[edit.before] = [old]
            yield indexes.job(edit.before, language, old, None)
