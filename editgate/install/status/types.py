"""Whether each project's types are checked at a push, and the step that would make it so."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, dirname, join
from shlex import quote

from editgate.errors import CannotCheck
from editgate.external import checkers
from editgate.external.checkers.spec import Checker
from editgate.external.linters.trust import NEEDS_TRUST, TRUST_COMMAND, Site
from editgate.install.status.gates import Gate, State
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.policy import settings
from editgate.rules import RULES
from editgate.sources import repository
from editgate.sources.origin import Origin
from editgate.sources.texts import text_change
from editgate.system.git import Git
from editgate.system.processes import Failure

_MANIFESTS = (".toml", ".ini", "setup.cfg", "setup.py", "go.mod")


def gates(git: Git, push_flags: list[str] | None) -> Iterator[Gate]:
    """`push_flags` are those of the push hook, or None if there is none."""
    tree = repository.staged_change(git).after
    flags = push_flags or []
    flag = True if "--types" in flags else False if "--no-types" in flags else None
    try:
        given = settings.load(tree, RULES)
    except (settings.Unparsable, CannotCheck):  # The trial of each hook reports it.
        given = settings.Settings()
    chosen = given.chosen_checkers(flag, by_default=True)
    site = Site(Origin(git.root, git, "push", bool(flag)))
    change = _adding_manifests(tree)
    for checker in checkers.for_tree(settings.CHECKERS, tree):
        for project in checker.projects(change, chosen.listed and checker.name in chosen.names):
            path, name = project.path, checker.name
            if tree.kind(path) != "file" and not chosen.asked:
                fix = f"touch {quote(join(path, 'ty.toml'))} && git add {quote(join(path, 'ty.toml'))}"
                yield _gate(path, "off", "no type checker is configured", fix)
            elif flag is False or push_flags is None:
                why = "the push hook has --no-types" if flag is False else "there is no push hook"
                yield _gate(path, "off", f"{name}: {why}", "editgate install pre-push")
            elif name not in chosen.names:
                fix = f"remove `types` from {given.file}"
                yield _gate(path, "off", f"{name}: the `types` setting leaves it out", fix)
            else:
                yield _installed(checker, site, tree, path)


def _adding_manifests(tree: Tree) -> Change:
    """A change that reaches every project, since it adds the files that define them."""
    configs = (path for path in tree.listing((".json",)) if "config" in basename(path))
    texts = {
        p: tree.text(p) for p in (*tree.listing(_MANIFESTS), *configs) if tree.kind(p) == "file"
    }
    # Python needs no manifest, so one script of each folder stands for its project.
    scripts = {dirname(path): path for path in tree.listing((".py",))}
    texts = dict.fromkeys(scripts.values(), "") | texts
    return text_change(((path, None, text) for path, text in texts.items()), tree)


def _installed(checker: Checker, site: Site, tree: Tree, path: str) -> Gate:
    fix = checker.setup(site, tree, path) if checker.setup else ""
    try:
        checker.find(site, path)
    except Failure as failure:
        reason, needs_trust, _ = str(failure).partition(NEEDS_TRUST)
        if needs_trust:
            return _gate(path, "off", f"{checker.name} {reason}only with trust", TRUST_COMMAND)
        reason, _, advice = reason.partition(" (")
        fix = advice.removesuffix(")") or fix or f"put {checker.name} on PATH"
        return _gate(path, "off", f"{checker.name} {reason}", fix)
    if fix:
        return _gate(path, "off", f"{checker.name} cannot check it yet", fix)
    return _gate(path, "on", checker.name)


def _gate(path: str, state: State, detail: str, fix: str | None = None) -> Gate:
    return Gate("types", path or ".", state, detail, fix)
