"""Sets the parsers to work on a batch, while this process loads the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from editgate import languages, limits
from editgate.analysis import containment, modules, syntax_tree
from editgate.analysis.facts import Facts
from editgate.analysis.focus import around_changes
from editgate.analysis.syntax import Syntax
from editgate.errors import Unverifiable
from editgate.languages.spec import Language
from editgate.model.change import Change, FileEdit
from editgate.system import isolation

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
            usable = [edit for edit in change.edits if _with_grammar(facts, edit)]
            for parser in {facts.parser(edit.after) for edit in usable}:
                if parser:
                    parser.start([e for e in usable if facts.parser(e.after) is parser], running)
            give(facts, change.edits)
        yield facts


def give(syntax: Syntax, edits: Sequence[FileEdit]) -> None:
    """These are guesses at what will be asked. A wrong one costs time and changes nothing."""
    edits = [edit for edit in edits if edit not in syntax.begun]
    syntax.begun.update(edits)
    parsed = [(edit, language) for edit in edits if (language := _with_grammar(syntax, edit))]
    if len(parsed) > _FEW_FILES:
        containment.compare_together(syntax, [edit for edit, _ in parsed])
        parsed = [(edit, language) for edit, language in parsed if edit not in syntax.compared]
    size = sum(len(edit.before.data) + len(edit.after.data) for edit, _ in parsed)
    if size <= limits.TREE_BYTES and isolation.can_get_ahead():
        # The longest task must not be the last to begin.
        parsed.sort(key=lambda pair: -len(pair[0].after.data))
        isolation.get_ahead(_jobs(syntax, *pair) for pair in parsed)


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


def _jobs(syntax: Syntax, edit: FileEdit, language: Language) -> Iterator[isolation.Job]:
    parser = syntax.parser(edit.after)
    excerpts = syntax.excerpts(edit)
    if syntax.can_survey(edit):
        more = edit.path, edit.before.text
        yield syntax_tree.job(syntax_tree.survey, language, edit.after.text, *more)
    elif parser is None:
        yield syntax_tree.job(syntax_tree.faults, language, edit.after.text)
    elif excerpts and excerpts.pairs:
        yield containment.job(syntax, edit, excerpts)
    if language.symbols and not (excerpts and excerpts.pairs == []):
        old, new = around_changes(edit)
        syntax.announced[edit.after] = [new]
        yield modules.job(edit.after, language, new, parser.usual_hints if parser else None)
        if not edit.added:
            syntax.announced[edit.before] = [old]
            yield modules.job(edit.before, language, old, None)
