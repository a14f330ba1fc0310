"""Where the tree gets a name from, and the line that would import it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from posixpath import dirname, relpath, splitext

from editgate.index.project import Resolver
from editgate.index.resolution import External, Found, Resolution
from editgate.index.symbols import Import, Symbol
from editgate.languages.javascript import files
from editgate.languages.javascript.facts import GLOBAL_OBJECTS
from editgate.languages.javascript.imports import ModuleResolver, is_relative


def imported_by(symbol: Symbol) -> Import | None:
    """The module that a symbol is an import of."""
    first = symbol.value.steps[0] if symbol.value else None
    return first if isinstance(first, Import) and symbol.kind == "alias" else None


class Origins:
    def __init__(self, resolver: Resolver, modules: ModuleResolver) -> None:
        self.resolver = resolver
        self.modules = modules
        self._spelled = cache(self._spelling)

    def is_known(self, name: str, importer: str) -> bool:
        """Whether another file imports or exports it, so that it is surely not a global."""
        return any(self._imports_of(name, importer)) or bool(self.exporters(name))

    def exporters(self, name: str) -> list[tuple[str, str]]:
        """Each file that defines and exports the name, with the name that it goes by there."""
        found = []
        for path in self.resolver.mentioning([name]):
            module = self.resolver.declarations(path)
            if module is None or not module.top.named(name):
                continue
            if any(not imported_by(symbol) for symbol in module.exports.named(name)):
                found.append((path, name))
            elif any(s.value and s.value.steps == (name,) for s in module.exports.named("default")):
                found.append((path, "default"))
        return found

    def defines(self, path: str, alias: Symbol) -> bool:
        """Whether a file still has what an import took, and not as the host's or a package's."""
        assert alias.value is not None
        if path.endswith(files.COMPONENTS):
            return True
        module = self.resolver.index(path)
        if module is None:
            return False
        found: Resolution = Found((module.exports,))
        for step in alias.value.steps[1:2]:
            found = self.resolver.member(Found((module.exports,)), str(step))
        target = self.resolver.follow(found)
        if isinstance(target, Found):
            return True
        asks_host = any(
            reference.path.steps[0] in GLOBAL_OBJECTS for reference in module.references
        )
        return isinstance(found, Found) and not isinstance(target, External) and not asks_host

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        module = self.resolver.declarations(importer)
        required = module is not None and "commonjs" in module.top.flags
        aliases = [was] if was and imported_by(was) else self._imports_of(name, importer)
        choices = Counter(c for alias in aliases if (c := self._choice(alias, importer)))
        if choices:
            item, remote = choices.most_common(1)[0][0]
        elif len(found := [pair for pair in self.exporters(name) if pair[0] != importer]) == 1:
            path, remote = found[0]
            item = Import(self._spelling(path, importer))
        else:
            return ""
        return _statement(name, remote, item, required, self.resolver.tree.text(importer) or "")

    def _imports_of(self, name: str, importer: str) -> Iterator[Symbol]:
        for path in self.resolver.mentioning([name]):
            module = self.resolver.declarations(path) if path != importer else None
            yield from filter(imported_by, module.top.named(name) if module else ())

    def _choice(self, alias: Symbol, importer: str) -> tuple[Import, str] | None:
        """Another file's import as this file must spell it, and the name that it takes."""
        item = imported_by(alias)
        assert item is not None
        assert alias.value is not None
        if len(alias.value.steps) > 2:
            return None
        target = self.modules.find(item, alias.file)
        is_elsewhere = is_relative(item.module) and dirname(alias.file) != dirname(importer)
        if is_elsewhere or target != self.modules.find(item, importer):
            if not isinstance(target, str):
                return None
            item = item._replace(module=self._spelled(target, importer))
        elif is_relative(item.module) and not isinstance(target, str):
            return None
        return item, "".join(map(str, alias.value.steps[1:]))

    def _spelling(self, path: str, importer: str) -> str:
        """Spells a path as the importer's other imports do: by alias or not, with an ending or not."""
        module = self.resolver.declarations(importer)
        symbols = module.top.descendants() if module else ()
        items = [item for symbol in symbols if (item := imported_by(symbol))]
        own = {i.module: t for i in items if isinstance(t := self.modules.find(i, importer), str)}
        if same := [specifier for specifier, target in own.items() if target == path]:
            return same[0]
        stem, suffix = splitext(path.removesuffix(".d.ts") + ".ts" * path.endswith(".d.ts"))
        endings = {splitext(specifier)[1] for specifier in own} & set(files.CODE)
        if endings & set(files.TYPESCRIPT) or suffix not in files.CODE:
            place = stem + suffix
        elif endings or suffix in (".mjs", ".cjs", ".mts", ".cts") or importer.endswith(".mjs"):
            place = stem + {".ts": ".js", ".tsx": ".js", ".mts": ".mjs", ".cts": ".cjs"}.get(
                suffix, suffix
            )
        else:
            place = stem.removesuffix("/index")
        for specifier in self._by_alias(place, [s for s in own if not is_relative(s)]):
            if self.modules.find(Import(specifier), importer) == path:
                return specifier
        relative = relpath(f"/{place}", f"/{dirname(importer)}")
        return relative if is_relative(relative) else f"./{relative}"

    @staticmethod
    def _by_alias(place: str, examples: list[str]) -> Iterator[str]:
        parts = place.split("/")
        for prefix in dict.fromkeys(example.partition("/")[0] for example in examples):
            yield from ("/".join([prefix, *parts[start:]]) for start in range(len(parts)))


def _statement(name: str, remote: str, item: Import, required: bool, text: str) -> str:
    """`remote` is `""` for the whole module. Quotes and the semicolon follow the file's own."""
    quote, end = _style(text)
    source = f"{quote}{item.module}{quote}"
    if required:
        taken = name if remote == name else f"{remote}: {name}"
        return f"const {f'{{ {taken} }}' if remote else name} = require({source}){end}"
    if remote == "default" or (not remote and item.style == "require"):
        taken = name
    elif remote:
        taken = f"{{ {name if remote == name else f'{remote} as {name}'} }}"
    else:
        taken = f"* as {name}"
    return f"import {'type ' * (item.style == 'type')}{taken} from {source}{end}"


@lru_cache(maxsize=1)
def _style(text: str) -> tuple[str, str]:
    example = re.search(r"""(?:from |require\()(?P<quote>['"]).*['"]\)?(?P<end>;?)""", text)
    return (example["quote"], example["end"]) if example else ('"', ";")
