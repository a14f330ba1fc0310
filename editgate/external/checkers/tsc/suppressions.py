"""Which errors may only come from what is not installed or not generated, and so prove nothing."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from posixpath import dirname, join

from editgate.external.checkers.spec import Workplace
from editgate.external.linters.spec import Diagnostic
from editgate.languages.javascript.packages import split_specifier
from editgate.languages.javascript.tsconfig import Config, Configs, placed
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above
from editgate.system.processes import Failure

_UNRESOLVED = {"TS2307", "TS2792", "TS2882", "TS7016", "TS2732", "TS2875", "TS2688", "TS6053"}
_LACKS_GLOBALS = {"TS2580", "TS2581", "TS2582", "TS2591", "TS2592", "TS2593", "TS2867", "TS2868"}
# These hold whatever type an import has: unknown, unused and doubled names, and written constants.
_OF_NAMES = {"TS2304", "TS2552", "TS2300", "TS2451", "TS2448", "TS2588", "TS6133", "TS6192"}
# "Cannot be named portably", which the links to installed packages can cause.
_OF_LINKS = {"TS2742", "TS2883"}
_QUOTED = re.compile(r"'(.+?)'(?:[ .]|$)")
_ENDINGS = ("", ".ts", ".tsx", ".d.ts", ".js", "/index.ts", "/index.d.ts", "/index.js")


class Suppressions:
    def __init__(self, place: Workplace, configs: Configs, config: Config) -> None:
        self._place = place
        self._packages = configs.packages
        self._config = config

    def apply(
        self, errors: Sequence[Diagnostic], importers: Mapping[str, list[str]]
    ) -> list[Diagnostic]:
        """An import that is not found has the type `any`, which spreads to each importer."""
        suppressed = {e for e in errors if e.code in _UNRESOLVED and self._is_suppressed(e)}
        if suppressed or any(error.code in _LACKS_GLOBALS for error in errors):
            self._require_packages()
        unsure = list({error.path for error in suppressed})
        seen = set(unsure)
        for path in unsure:
            unsure += (more := set(importers.get(path, ())) - seen)
            seen |= more
        lacks_globals = bool(errors) and self._lacks_globals()

        def is_proved(error: Diagnostic) -> bool:
            if lacks_globals or error in suppressed or error.code in _OF_LINKS:
                return False
            return error.path not in seen or error.code in _OF_NAMES | _UNRESOLVED

        return [error._replace(fatal=error.fatal and is_proved(error)) for error in errors]

    def _require_packages(self) -> None:
        path = self._config.path
        wanted = [n for n in self._packages.dependencies(path) if not self._packages.local(n, path)]
        if wanted and not any(self._is_installed(name, path) for name in wanted):
            raise Failure("needs the project's packages, which are not installed")

    def _lacks_globals(self) -> bool:
        """Declarations that no import names can bear on any file."""
        path = self._config.path
        listed = (*self._config.places("include"), *self._config.places("files"))
        if any(
            file.endswith(".d.ts")
            and "*" not in file
            and self._is_ignored(file)
            and not os.path.exists(os.path.join(self._place.folder, file))
            for file in listed
        ):
            return True
        types = self._config.option("types")
        return any(
            name.startswith("@types/")
            and (not isinstance(types, list) or name.removeprefix("@types/") in types)
            and not self._is_installed(name, path)
            for name in self._packages.dependencies(path)
        )

    def _is_suppressed(self, error: Diagnostic) -> bool:
        quoted = _QUOTED.search(error.message)
        if quoted is None:
            return True
        specifier = quoted[1]
        files = list(self._files(specifier, error.path))
        if error.code == "TS6053":
            files.append(specifier)
        if any(self._is_generated(file) for file in files):
            return True
        name = split_specifier(specifier)[0]
        declared = self._packages.dependencies(error.path)
        typings = "@types/" + name.removeprefix("@").replace("/", "__")
        if self._packages.local(name, error.path):
            return False
        if typings in declared and not self._is_installed(typings, error.path):
            return True
        return name in declared and not self._is_installed(name, error.path)

    def _files(self, specifier: str, importer: str) -> Iterator[str]:
        """Where in the tree a specifier may lead."""
        if specifier.startswith("."):
            yield placed(dirname(importer), specifier)
            return
        yield from self._config.aliases(specifier)[1]
        for base in self._config.places("compilerOptions", "baseUrl"):
            yield placed(base, specifier)
        for package in self._packages.above(importer)[:1]:
            targets = package.imported(specifier, required=False)
            yield from (placed(package.folder, target) for target in targets)
        name, subpath = split_specifier(specifier)
        if member := self._packages.local(name, importer):
            targets = member.exported(subpath, required=False)
            yield from (placed(member.folder, target) for target in targets)

    def _is_generated(self, file: str) -> bool:
        """A pattern such as `*.js` ignores every module's output, and so says nothing of this one."""
        stem = file.removesuffix(".js")
        if self._is_ignored(f"{stem}.ts") or self._is_ignored(f"{stem}/index.ts"):
            return True
        on_disk = (stem + end for end in _ENDINGS)
        return (stem == file and self._is_ignored(file)) or any(
            self._is_ignored(path) and os.path.isfile(os.path.join(self._place.site.root, path))
            for path in on_disk
        )

    def _is_ignored(self, path: str) -> bool:
        return path.startswith(("../", "/")) or is_ignored(self._place.tree, path)

    def _is_installed(self, name: str, importer: str) -> bool:
        places = (join(folder, "node_modules", name) for folder in folders_above(importer))
        return any(os.path.exists(os.path.join(self._place.folder, path)) for path in places)
