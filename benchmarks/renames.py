"""Renames things that strings name, in real applications, and counts how many are reported.

    python -m benchmarks.renames CLONE...

Seeds come from a plain text search, and owe nothing to editgate's readers. So a miss may also be a
rename that breaks nothing, as when the only use is in a comment.
"""

from __future__ import annotations

import random
import re
import sys
from collections.abc import Iterator
from posixpath import basename

from editgate.gate import Options, judge
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Overlay, Tree
from editgate.sources.revision import RevisionTree
from editgate.sources.texts import text_change
from editgate.system.git import Git

_SEEDS = 20
_RUNNERS = r"package\.json$|workflows/|Dockerfile|Makefile$"
_PAGES = r"\.(py|html)$"
# The files that declare a kind, a declaration, the files that use it, and a use.
_NAMES = {
    "script": (
        r"package\.json$",
        r'^\s+"([\w:-]+)": "',
        _RUNNERS,
        r"(?:npm run|pnpm(?: run)?|yarn) ([\w:-]+)",
    ),
    "Make target": (r"Makefile$", r"^([\w-]+):", _RUNNERS, r"make ([\w-]+)"),
    "job": (r"workflows/", r"^  ([\w-]+):$", r"workflows/", r"needs: \[?\s*([\w-]+)"),
    "stage": (r"(?i)Dockerfile", r"(?i)^FROM .* AS (\S+)", r"(?i)Dockerfile", r"--from=(\S+)"),
    "service": (
        r"compose.*\.ya?ml$",
        r"^  ([\w-]+):$",
        r"compose.*\.ya?ml$",
        r"depends_on:\s+(?:- )?([\w-]+)",
    ),
    "Flask view": (
        r"\.py$",
        r"\.route\(.*\n(?:\s*@.*\n)*\s*def (\w+)",
        _PAGES,
        r"url_for\(['\"](?:[\w-]*\.)?(\w+)['\"]",
    ),
    "URL name": (
        r"urls\.py$",
        r"\bname=['\"]([\w.-]+)",
        _PAGES,
        r"(?:reverse\(|% url )['\"](?:\w+:)?([\w.-]+)['\"]",
    ),
    "class in a setting": (
        r"\.py$",
        r"^(?:class|def) (\w+)",
        r"settings.*\.py$",
        r"['\"](?!django|rest_|allauth)[\w.]+\.(\w+)['\"],",
    ),
    "fixture": (
        r"\.py$",
        r"@pytest.fixture.*\n\s*def (\w+)",
        r"test_.*\.py$",
        r"def test\w+\((?:self, )?(\w+)",
    ),
    "translation key": (
        r"/en\.(json|yml)$",
        r"^\s*\"?(\w+)\"?: ",
        r"\.(vue|svelte|tsx?|js)$",
        r"\bt\(['\"](?:[\w.-]+\.)?(\w+)['\"]",
    ),
    "page's export": (
        r"app/.*page\.tsx$",
        r"^export (default) (?:async )?function \w",
        r"page\.tsx$",
        r"(default)",
    ),
}
_FILES = {
    "template": (
        r"templates/",
        _PAGES,
        r"(?:render\w*\(.*?|% extends |% include )['\"]([\w/-]+\.html)",
    ),
    "HTML src": ("", r"\.html$", r"src=\"/?([\w/-][\w/.-]+)\""),
    "static file": ("static/", r"\.html$", r"(?:% static |filename=)['\"]([\w/.-]+)['\"]"),
    "CSS import": ("", r"\.css$", r"@import (?:url\()?['\"][./]*([\w/.-]+)"),
    "go:embed": ("", r"\.go$", r"go:embed ([\w/.-]+)"),
    "CMD": ("", r"Dockerfile", r"^(?:CMD|ENTRYPOINT).*?[\"/ ]([\w-]+\.(?:py|js|sh))"),
}
Seed = tuple[str, Change]


def _seeds(tree: Tree) -> Iterator[tuple[str, Seed]]:
    paths = [path for path in tree.paths() if tree.kind(path) == "file"]
    texts: dict[str, str] = {}

    def matches(files: str, pattern: str) -> Iterator[tuple[str, re.Match[str]]]:
        for path in filter(re.compile(files).search, paths):
            texts[path] = texts.get(path) or tree.text(path) or ""
            yield from ((path, found) for found in re.finditer(pattern, texts[path], re.M))

    for kind, (homes, declaration, users, use) in _NAMES.items():
        declared = list(matches(homes, declaration))
        used = {(p, found[1]) for p, found in matches(users, use)} if declared else set()
        names = {name for _, name in used}
        for path, found in declared:
            if (
                (path, found[1]) in used
                if kind in ("job", "stage", "service")
                else found[1] in names
            ):
                old, new = texts[path], "" if found[1] == "default" else "renamed"
                edit = (path, old, old[: found.start(1)] + new + old[found.end(1) :])
                yield kind, (f"{path} {found[1]}", text_change([edit], tree))
    for kind, (home, users, use) in _FILES.items():
        tails = tuple({f"/{home}{found[1]}" for _, found in matches(users, use)})
        for path in (path for path in paths if f"/{path}".endswith(tails)):
            yield (
                kind,
                (path, text_change([(path, b"x", None), (f"{path}.renamed", None, b"x")], tree)),
            )
    for name in sorted(
        {m[1] for _, m in matches(_RUNNERS, r"(?:run: |\": \"|RUN |&& |\[\")\./([\w/.-]+)")}
    ):
        for path in (p for p in paths if basename(p) == basename(name) and tree.is_executable(p)):
            entry = tree.entry(path)
            assert entry
            had, lacks = (Source(path, entry._replace(executable=bit)) for bit in (True, False))
            yield (
                "executable bit",
                (path, Change(tree, Overlay(tree, {path: lacks.entry}), [FileEdit(had, lacks)])),
            )


def main(clones: list[str]) -> None:
    seeds: dict[str, list[Seed]] = {kind: [] for kind in (*_NAMES, *_FILES, "executable bit")}
    for clone in clones:
        git = Git(clone)
        for kind, (name, change) in _seeds(RevisionTree(git, git.commit("HEAD"))):
            seeds[kind].append((f"{clone} {name}", change))
    for kind, found in seeds.items():
        chosen = random.Random(0).sample(found, min(_SEEDS, len(found)))
        rule = (
            "missing-file"
            if kind in _FILES
            else "broken-import"
            if "setting" in kind
            else "broken-reference"
        )
        missed = [
            name for name, change in chosen if not judge(change, Options(rules=[rule])).findings
        ]
        print(
            f"{kind}: {len(chosen) - len(missed)} of {len(chosen)}",
            *missed,
            sep="\n  missed ",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
