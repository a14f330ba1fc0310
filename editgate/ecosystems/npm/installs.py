"""Which lock files govern a package, and where they fall short of its manifest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from posixpath import basename, dirname, join

from editgate.ecosystems.npm.lock import SECTIONS, NodeLock, NotUnderstood
from editgate.ecosystems.spec import Gap, Requirement
from editgate.errors import Unverifiable
from editgate.index.project import Resolver
from editgate.languages.javascript.packages import Package, Packages
from editgate.model.documents import dig, strings, table
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above, relative_to

TOOLS = {
    "npm-shrinkwrap.json": "npm",
    "package-lock.json": "npm",
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
}
_DATA = r"(?i)(?:.*[._-])?(?:fixtures?|testdata|test[_-]data|testfixtures|snapshots)_*|node_modules"
_SAMPLES = r"""(?ix) [._]* (?:
    (?:.*[._-])? (?:templates?|examples?) | template-.* | samples? | demos? | playgrounds? | docs?
    | snippets | stubs | blueprints | boilerplates? | scaffolds? | skeleton | starters? | generators
    | vendor | third[_-]?party | bower_components | dist | public | static | cases | .*\{\{.*
) _*"""


class Installs:
    def __init__(self, resolver: Resolver, packages: Packages) -> None:
        self.resolver = resolver
        self.tree = resolver.tree
        self.packages = packages
        self.lock = cache(self._read_lock)

    def roots(self, package: Package) -> list[str]:
        """The folders in which an install covers the package: its workspaces', and its own."""
        above = folders_above(package.folder)
        outer = [root for root in above if package.folder in self.packages.members(root)]
        return [*outer, package.folder]

    def lock_files(self, package: Package) -> list[str]:
        found: list[str] = []
        for root in self.roots(package):
            names = [name for name in TOOLS if self.tree.kind(join(root, name)) == "file"]
            names = [name for name in names if not is_ignored(self.tree, join(root, name))]
            if "pnpm-lock.yaml" in names and not self._pnpm_locks(package, root):
                names.remove("pnpm-lock.yaml")
            chosen = self.packages.manager(root).partition("@")[0]
            found += (
                join(root, name)
                for name in names
                if chosen in ("", TOOLS[name])
                and (
                    root == package.folder
                    or package.folder in self.packages.members(root, TOOLS[name])
                )
            )
        return found

    def _pnpm_locks(self, package: Package, root: str) -> bool:
        """False where a setting makes pnpm use another lock file than the root's, or none."""
        settings = self.packages.pnpm_settings(root)
        needed = ["lockfile", *["sharedWorkspaceLockfile"] * (package.folder != root)]
        is_elsewhere = settings.get("gitBranchLockfile") == "true" or "lockfileDir" in settings
        return not is_elsewhere and all(settings.get(key) != "false" for key in needed)

    def is_sample(self, path: str, home: Package, *, locked: bool = False) -> bool:
        """Whether a file is data, or is meant to be copied to where other packages are installed.

        An example counts as real code if it is installed, and a fixture never does.
        """
        if any(re.fullmatch(_DATA, name) for name in dirname(path).split("/")):
            return True
        is_installed = locked or len(self.roots(home)) > 1 or self.lock_files(home)
        inside = relative_to(home.folder, path) if is_installed else path
        return any(re.fullmatch(_SAMPLES, name) for name in dirname(inside).split("/"))

    def _read_lock(self, path: str) -> NodeLock | None:
        """None, with a note, if it is not understood."""
        try:
            if TOOLS[basename(path)] != "bun":
                return _parsed(basename(path), self.tree.read_large(path) or b"")
        except NotUnderstood as error:
            self.resolver.note(f"{path} {error}, so dependencies were not checked against it")
        except Unverifiable as error:
            self.resolver.note(f"dependencies were not checked against {path}: {error}")
        return None

    def gaps(self, package: Package, path: str) -> dict[Requirement, Gap] | None:
        """What one lock file lacks of a package's declarations. None if that cannot be told."""
        root, lock = dirname(path), self.lock(path)
        if lock is None:
            return None
        folder = relative_to(root, package.folder)
        gaps = lock.gaps(folder, wanted_by(package))
        if not gaps:
            is_unlisted = folder and package.name and lock.lacks_member(folder, package.name)
            return {Requirement(package.name): Gap()} if is_unlisted else {}
        exempt = set(self._overridden(root))
        # Some releases lock a package that is also a peer as the peer.
        peers = table(package.manifest.get("peerDependencies"))
        exempt |= {wanted.name for wanted, gap in gaps.items() if gap.held and wanted.name in peers}
        if not lock.lists_workspaces:
            exempt |= self.packages.workspaces(root).keys()
        if lock.tool == "pnpm":
            settings = self.packages.pnpm_settings(root)
            exempt |= {
                name
                for pattern in strings(settings.get("ignoredOptionalDependencies"))
                for name in table(package.manifest, "optionalDependencies")
                if pattern.startswith("!") or fnmatchcase(name, pattern)
            }
            # A hook may rewrite any manifest.
            has_file = any(name.startswith(".pnpmfile.") for name in self.tree.entries(root))
            if has_file or settings.keys() & {"pnpmfile", "configDependencies"}:
                gaps = {wanted: gap._replace(severity="warning") for wanted, gap in gaps.items()}
        return {wanted: gap for wanted, gap in gaps.items() if wanted.name not in exempt}

    def _overridden(self, root: str) -> Iterator[str]:
        """The names whose declarations the root may replace, from keys such as `a>b@1`."""
        owner = self.packages.at(root)
        manifest = owner.manifest if owner else {}
        for overrides in (
            manifest.get("overrides"),
            manifest.get("resolutions"),
            dig(manifest, "pnpm", "overrides"),
            dig(self.packages.pnpm_settings(root), "overrides"),
        ):
            for key, value in table(overrides).items():
                for selector in (key, *table(value)):
                    yield from re.findall(r"(?:(?<![^/>])@[^/@>]+/)?[^/@>]+", selector)


def wanted_by(package: Package) -> list[Requirement]:
    """A name in two sections is left out if they differ, since the tools rank them differently."""
    found: dict[str, list[Requirement]] = {}
    for section in SECTIONS:
        for name, specifier in table(package.manifest.get(section)).items():
            if isinstance(specifier, str) and not name.startswith("//"):
                found.setdefault(name, []).append(Requirement(name, specifier, section))
    return [same[-1] for same in found.values() if len({w.specifier for w in same}) == 1]


@lru_cache(maxsize=2)
def _parsed(name: str, data: bytes) -> NodeLock:
    """Both sides of a change mostly have the same lock file."""
    if TOOLS[name] == "npm":
        from editgate.ecosystems.npm.package_lock import PackageLock

        return PackageLock(data)
    if TOOLS[name] == "pnpm":
        from editgate.ecosystems.npm.pnpm import PnpmLock

        return PnpmLock(data)
    from editgate.ecosystems.npm import yarn

    return yarn.read(data.removeprefix(b"\xef\xbb\xbf"))
