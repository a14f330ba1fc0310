"""CommonJS's names in an ES module. A bundler or Bun supplies them, so Node itself must run it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from editgate.errors import Unverifiable
from editgate.index.project import Resolver
from editgate.index.symbols import Diagnostic
from editgate.languages.javascript.facts import ScriptIndex
from editgate.languages.javascript.files import JAVASCRIPT
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.paths import dockerfile, reader_for
from editgate.languages.paths.mention import Mention
from editgate.model.source import Source
from editgate.model.tree import Tree

_GLOBAL = ("globalThis", "global")
_INSTEAD = {
    "require": "use `import`, or `createRequire(import.meta.url)` from `node:module`",
    "__dirname": "use `import.meta.dirname`",
    "__filename": "use `import.meta.filename`",
}


def lacking_names(
    resolver: Resolver, path: str, before: Resolver, old_path: str
) -> Iterator[Diagnostic]:
    had = _needed(before, old_path) if ModuleResolver(before.tree).is_es_module(old_path) else {}
    new = {
        name: use
        for name, use in _needed(resolver, path).items()
        if name not in had and not _may_be_global(resolver, name)
    }
    if not (entry := new and _entry_point(resolver, path)):
        return
    how = "runs it" if entry == path else f"loads it from {entry}"
    for name, (at, at_load) in new.items():
        yield Diagnostic(
            "undefined-name",
            at,
            name,
            f"`{name}` is not defined in an ES module, and Node {how} as one",
            f"{_INSTEAD.get(name, 'use `export` and `import.meta`')}, or make this a `.cjs` file",
            # A function of a shared module may be called only from a bundle.
            "error" if at_load or entry == path else "warning",
        )


def _needed(resolver: Resolver, path: str) -> dict[str, tuple[int, bool]]:
    module = resolver.index(path) if path.endswith((".js", ".mjs")) else None
    return module.commonjs_names if isinstance(module, ScriptIndex) else {}


def _may_be_global(resolver: Resolver, name: str) -> bool:
    paths = resolver.mentioning([name], resolver.mentioning(_GLOBAL))
    return any(
        name in module.assigned or not module.escaped.isdisjoint(_GLOBAL)
        for module in map(resolver.index, paths)
        if isinstance(module, ScriptIndex)
    )


def _entry_point(resolver: Resolver, path: str) -> str:
    """A file that Node is told to run, and that is this one or leads to it by imports."""
    mentions = list(_mentions(resolver.tree))
    reached = [path]
    for file in reached:
        if _is_started(resolver, file, [pair for pair in mentions if file in pair[1].places]):
            return file
        for other in resolver.project.importers(file) or ():
            is_new = other not in reached and other.endswith(JAVASCRIPT)
            if is_new and (module := resolver.index(other)):
                if any(resolver.find(item, other) == file for item in module.needed_imports()):
                    reached.append(other)
    return ""


def _is_started(resolver: Resolver, path: str, mentions: list[tuple[bool, Mention]]) -> bool:
    module = resolver.declarations(path)
    # An image may be built without the `package.json` that makes a `.js` file an ES module.
    is_plain = path.endswith(".js") and module and module.top.flags & {"commonjs", "script"}
    if any(mention.by_node and not (in_image and is_plain) for in_image, mention in mentions):
        return True
    # A bundler keeps the shebang of its source.
    is_direct = "src" not in path.split("/") or any(m.by == "`bin`" for _, m in mentions)
    return is_direct and bool(
        re.match(r"#!\S*[/ ](?:env )?node\s*\n", resolver.tree.text(path) or "")
    )


def _mentions(tree: Tree) -> Iterator[tuple[bool, Mention]]:
    """What the manifests, workflows and Dockerfiles name, and whether that is for an image."""
    for path in tree.paths():
        with suppress(Unverifiable):
            if (read := reader_for(path)) and (text := tree.text(path)):
                items = read(Source.of(path, text), tree) if re.search("node|bin", text) else ()
                yield from ((read is dockerfile.read, m) for m in items if isinstance(m, Mention))
