"""Which errors may only come from what is not installed or not generated, and so prove nothing."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from posixpath import basename, dirname, splitext

from editgate.external.checkers.spec import Workplace
from editgate.external.checkers.tsc import frameworks, installed
from editgate.external.checkers.tsc.output import Report
from editgate.external.checkers.tsc.plain import holds_without_models, is_plain
from editgate.external.checkers.tsc.reach import COMPONENTS, JAVASCRIPT, TYPESCRIPT
from editgate.external.linters.spec import Diagnostic, as_help
from editgate.languages.javascript.packages import split_specifier
from editgate.languages.javascript.tsconfig import Config, Configs, placed
from editgate.model.ignored import is_ignored
from editgate.system.processes import Failure

_UNRESOLVED = {"TS2307", "TS2792", "TS2882", "TS7016", "TS2732", "TS2875", "TS2688", "TS6053"}
_LACKS_GLOBALS = {"TS2580", "TS2581", "TS2582", "TS2591", "TS2592", "TS2593", "TS2867", "TS2868"}
# These hold whatever type an import has: unknown, unused and doubled names, and written constants.
_OF_NAMES = {"TS2304", "TS2552", "TS2300", "TS2451", "TS2448", "TS2588", "TS6133", "TS6192"}
# "Cannot be named portably", which the links to installed packages can cause.
_OF_LINKS = {"TS2742", "TS2883"}
_NO_EXPORT = {"TS2305", "TS2614", "TS2694", "TS2724"}
_NEXT_GLOBALS = {"PageProps", "LayoutProps", "RouteContext"}
# Nuxt imports by itself what the files in these folders export.
_SCANNED = {"composables", "utils", "stores", "shared"}
_EXPORTED = ("const", "let", "function", "async function", "class", "enum", "type", "interface")
_OF_UNKNOWN_NAMES = {"TS2304", "TS2552", "TS2339", "TS2551"}
# A package, a word in the name of what it generates, and the command.
_GENERATORS = (
    ("next", "next", "next typegen"),
    ("prisma", "prisma", "prisma generate"),
    ("@prisma/client", "prisma", "prisma generate"),
    ("prisma", "generated", "prisma generate"),
    ("@sveltejs/kit", "svelte-kit", "svelte-kit sync"),
    ("nuxt", "nuxt", "nuxt prepare"),
)
_QUOTED = re.compile(r"'(.+?)'(?:[ .]|$)")
_ENDINGS = ("", ".ts", ".tsx", ".d.ts", ".js", "/index.ts", "/index.d.ts", "/index.js")
_SEE_MORE = "the checker's own report, as from `tsc --noEmit --pretty`, shows the related places"


class Suppressions:
    def __init__(
        self, place: Workplace, configs: Configs, config: Config, components: tuple[str, ...]
    ) -> None:
        """`components` are the endings of those that the checker reads."""
        self._place = place
        self._packages = configs.packages
        self._config = config
        self._unread = tuple(ending for ending in COMPONENTS if ending not in components)
        self._generated = next(
            filter(frameworks.folder_of, [config.path, *frameworks.generated(config)]), ""
        )
        self._framework = basename(frameworks.folder_of(self._generated))

    def apply(self, errors: Sequence[Diagnostic], report: Report) -> list[Diagnostic]:
        """An import that is not found has the type `any`, which spreads to each importer."""
        causes = {error: cause for error in errors if (cause := self._cause(error))}
        if causes or any(error.code in _LACKS_GLOBALS for error in errors):
            self._require_packages()
        unsure = {error.path: cause for error, cause in causes.items()}
        waiting = list(unsure)
        for path in waiting:
            more = [other for other in report.importers.get(path, ()) if other not in unsure]
            unsure |= dict.fromkeys(more, unsure[path])
            waiting += more
        ambient = next(self._absent_globals(), "") if errors else ""

        def doubt(error: Diagnostic) -> str:
            if error in causes:
                return causes[error]
            text = "\n".join([error.message, *report.explanations.get(error, ())])
            cause = unsure.get(error.path, "")
            if cause and error.code in ("TS2339", "TS2551"):
                return cause  # Given `any`, a generic function may return just its constraint.
            if is_plain(error.code, text) or self._is_of_own_module(error, unsure):
                return ""
            if "prisma" in cause and holds_without_models(error.code, text):
                return ambient
            return (
                ambient
                if error.code in _OF_NAMES | _UNRESOLVED
                else unsure.get(error.path, ambient)
            )

        def judged(error: Diagnostic) -> Diagnostic:
            if cause := doubt(error):
                return self._excused(error, cause)
            notes = as_help(*report.explanations.get(error, ())) or _SEE_MORE
            return error._replace(fatal=error.fatal and error.code not in _OF_LINKS, help=notes)

        return [
            judged(error) for error in errors if not (error in causes and self._is_component(error))
        ]

    def _excused(self, error: Diagnostic, cause: str) -> Diagnostic:
        declared = self._packages.dependencies(self._config.path)
        help = f"This only warns, since it may come from the checker not seeing {cause}"
        step = f"install or generate {cause}"
        for package, word, command in _GENERATORS:
            if package in declared and word in cause:
                help, step = f"{help}, which `{command}` generates", f"run `{command}`"
                break
        return error._replace(fatal=False, help=f"{help}.", settled_by=step)

    def _require_packages(self) -> None:
        path = self._config.path
        wanted = [n for n in self._packages.dependencies(path) if not self._packages.local(n, path)]
        if wanted and not any(self._is_installed(name, path) for name in wanted):
            raise Failure("needs the project's packages, which are not installed")

    def _absent_globals(self) -> Iterator[str]:
        """Declarations that no import names can bear on any file."""
        path = self._config.path
        if self._framework == ".nuxt" and frameworks.is_absent(self._place, self._generated):
            yield self._framework  # It declares all that is imported automatically.
        for file in (*self._config.places("include"), *self._config.places("files")):
            if (
                file.endswith(".d.ts")
                and "*" not in file
                and self._is_ignored(file)
                and not os.path.exists(os.path.join(self._place.folder, file))
            ):
                yield file
        types = self._config.option("types")
        for name in self._packages.dependencies(path):
            if (
                name.startswith("@types/")
                and (not isinstance(types, list) or name.removeprefix("@types/") in types)
                and not self._is_installed(name, path)
            ):
                yield name

    def _cause(self, error: Diagnostic) -> str:
        """What is absent, or unreadable to tsc, if the error is about just that."""
        name = _subject(error)
        if self._framework and self._awaits_framework(error.code, name):
            return f"a fresh {self._framework}"
        if error.code in _UNRESOLVED | {"TS5083"}:
            is_excused = self._is_component(error) or self._is_suppressed(error)
            return (name or "a file") if is_excused else ""
        if error.code in _NO_EXPORT:
            if name.endswith(self._unread):  # A shim for `*.vue` knows of no named export.
                return name
            if "prisma/client" in name and not self._has_prisma_client(error.path):
                return "@prisma/client"
        is_route_type = error.code in ("TS2304", "TS2552") and name in _NEXT_GLOBALS
        return ".next/types" if is_route_type and self._is_installed("next", error.path) else ""

    def _awaits_framework(self, code: str, name: str) -> bool:
        """Its folder may be absent, or older than a route, an alias or an automatic import."""
        if code in _UNRESOLVED:
            if name.startswith("."):
                return basename(name).removesuffix(".js") == "$types"
            is_package = split_specifier(name)[0] in self._packages.dependencies(self._config.path)
            return not (is_package or self._config.aliases(name)[0])
        if code in _NO_EXPORT:
            return name.startswith(("$env/", "#")) or basename(name).startswith("$types")
        if self._framework != ".nuxt" or code not in _OF_UNKNOWN_NAMES:
            return False
        tree = self._place.tree
        files = (f for f in tree.listing(TYPESCRIPT + JAVASCRIPT) if _SCANNED & set(f.split("/")))
        exports = [f"export {kind} {name}" for kind in _EXPORTED]
        return any(splitext(basename(f))[0] == name or tree.holds(f, exports) for f in files)

    def _is_component(self, error: Diagnostic) -> bool:
        """The import leads to a file that exists, and that only its framework's checker reads."""
        name = _subject(error)
        if error.code not in _UNRESOLVED or not name.endswith(self._unread):
            return False
        files = (f for f in self._files(name, error.path) if not f.startswith(("../", "/")))
        return any(map(self._place.tree.kind, files)) or (
            not name.startswith(".") and self._is_installed(split_specifier(name)[0], error.path)
        )

    def _has_prisma_client(self, importer: str) -> bool:
        """Only a generated client has the schema beside it. pnpm keeps it next to the real package."""
        places = (".prisma", "@prisma/client/../../.prisma")
        return any(self._is_installed(f"{p}/client/schema.prisma", importer) for p in places)

    def _is_of_own_module(self, error: Diagnostic, unsure: Iterable[str]) -> bool:
        """A script of the tree is absent or lacks an export, which no other file can make up for."""
        name = _subject(error)
        if error.code == "TS2307":
            is_script = splitext(name)[1] in ("", *TYPESCRIPT, *JAVASCRIPT)
            return name.startswith(".") and is_script and not basename(name).startswith(("$", "+"))
        if error.code not in _NO_EXPORT:
            return False
        stems = [file.removesuffix(".js") for file in self._files(name, error.path)]
        files = [s + end for s in stems if not s.startswith(("../", "/")) for end in _ENDINGS]
        found = [file for file in files if self._place.tree.kind(file) == "file"]
        return bool(found) and set(found).isdisjoint(unsure)

    def _is_suppressed(self, error: Diagnostic) -> bool:
        specifier = _subject(error)
        if not specifier:
            return True
        files = list(self._files(specifier, error.path))
        if error.code in ("TS5083", "TS6053"):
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
        return installed.has(self._place, name, importer)


def _subject(error: Diagnostic) -> str:
    """The first name that the message quotes."""
    quoted = _QUOTED.search(error.message)
    return quoted[1].strip('"') if quoted else ""
