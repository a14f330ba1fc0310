"""The jobs and stages of a GitLab pipeline, and what its jobs ask for."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import Text, from_yaml, leaves, texts
from editgate.languages.paths.mention import Declaration, Item, Mention, is_glob, name_in
from editgate.languages.paths.scripts import names_asked
from editgate.model.documents import dig, items, table
from editgate.model.source import Source
from editgate.model.tree import Tree

_PIPELINE = ":gitlab"
_SETTINGS = "default include stages variables workflow image services cache spec".split()


def read(source: Source, tree: Tree) -> Iterator[Item]:
    document = from_yaml(source.text)
    yield from _declared(document)
    is_whole = source.path == ".gitlab-ci.yml"
    for included in items(dig(document, "include")):
        path = str(dig(included, "local") or included).lstrip("/")
        text = None if is_glob(path) or ":" in path else tree.text(path)
        inner = from_yaml(text) if text else None
        is_whole &= inner is not None and not dig(inner, "include")
        yield from _declared(inner)
    if not dig(document, "stages"):
        defaults = ("build", "test", "deploy") if source.path == ".gitlab-ci.yml" else ()
        yield from (Declaration("stage", _PIPELINE, name, is_fallback=True) for name in defaults)
    for name, job in table(document).items():
        # A hidden job is judged only once another extends it.
        is_sure = is_whole and not name.startswith(".")
        for mention in _asked(source, job) if name not in _SETTINGS else ():
            yield mention if is_sure else mention._replace(severity="warning")


def _declared(document: object) -> Iterator[Declaration]:
    yield from (Declaration("job", _PIPELINE, n) for n in table(document) if n not in _SETTINGS)
    stages = (name for name in leaves(dig(document, "stages")) if name not in (".pre", ".post"))
    yield from (Declaration("stage", _PIPELINE, name) for name in stages)


def _asked(source: Source, job: object) -> Iterator[Mention]:
    for need in items(dig(job, "needs")):
        if dig(need, "optional") != "true" and not (dig(need, "project") or dig(need, "pipeline")):
            yield from name_in(source, dig(need, "job") or need, "`needs`", "job", [_PIPELINE])
    for key, kind in (("dependencies", "job"), ("extends", "job"), ("stage", "stage")):
        yield from name_in(source, dig(job, key), f"`{key}`", kind, [_PIPELINE])
    lines = [*texts(dig(job, "before_script")), *texts(dig(job, "script"))]
    if lines and dig(job, "allow_failure") in (None, "false"):
        # What it inherits may change the folder first.
        script = Text.of("\n".join(lines), lines[0].at)
        for mention in names_asked(source, script, [""], "`script`"):
            yield mention._replace(severity="warning")
