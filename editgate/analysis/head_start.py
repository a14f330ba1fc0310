"""Sets the parsers to work on a batch, while this process loads the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from editgate import languages, limits
from editgate.analysis import containment, modules, syntax_tree
from editgate.analysis.facts import Facts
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
    size = sum(len(edit.before.data) + len(edit.after.data) for edit, _ in parsed)
    if parsed and size <= limits.TREE_BYTES and isolation.can_get_ahead():
        isolation.get_ahead([job for pair in parsed for job in _jobs(syntax, *pair)])
    elif len(parsed) > _FEW_FILES:
        containment.compare_together(syntax, [edit for edit, _ in parsed])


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
    if parser is None:
        yield syntax_tree.job(syntax_tree.faults, language, edit.after.text)
    if (excerpts := syntax.excerpts(edit)) and excerpts.pairs is not None:
        yield from containment.likely_jobs(syntax, edit, excerpts)
    elif language.symbols:
        old, new = modules.around_changes(edit)
        yield modules.job(edit.after, language, new, parser.usual_hints if parser else None)
        if not edit.added:
            yield modules.job(edit.before, language, old, None)
