"""What an edit of a manifest or a lock file withdrew, or put out of step."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, dirname, join

from editgate.ecosystems.npm.installs import TOOLS, Installs, wanted_by
from editgate.ecosystems.npm.lock import Gap, Wanted
from editgate.index.project import Unlocked
from editgate.languages.javascript.packages import Package
from editgate.model.source import Source


def withdrawn(path: str, old: Installs, new: Installs, suffixes: tuple[str, ...]) -> list[str]:
    folder = dirname(path)
    was, now = old.packages.at(folder), new.packages.at(folder)
    if basename(path) != "package.json" or was is None or now is None:
        return []
    names = was.dependencies.keys() - now.dependencies.keys()
    typed = (name.removeprefix("@types/") for name in names if name.startswith("@types/"))
    names |= {"@" + name.replace("__", "/") if "__" in name else name for name in typed}
    needles = [q + name + end for name in names for q in "'\"`" for end in (q, "/")]
    found = new.tree.search(needles, suffixes) if needles else []
    return [file for file in found if file.startswith(join(folder, ""))]


def unlocked(path: str, old: Installs, new: Installs) -> Iterator[Unlocked]:
    folder = dirname(path)
    if basename(path) in TOOLS:
        folders = [folder, *new.packages.members(folder)]
    elif basename(path) == "package.json":
        was, now = old.packages.at(folder), new.packages.at(folder)
        added = set(wanted_by(now) if now else ()) - set(wanted_by(was) if was else ())
        folders = [folder] if added else []
    else:
        return
    for package in filter(None, map(new.packages.at, folders)):
        if wanted_by(package) and not new.is_sample(
            join(package.folder, "_"), package, locked=True
        ):
            yield from _newly_unlocked(package, old, new)


def _newly_unlocked(package: Package, old: Installs, new: Installs) -> Iterator[Unlocked]:
    gaps = {path: new.gaps(package, path) for path in new.lock_files(package)}
    if not any(gaps.values()):
        return
    live = {p: found for p, found in gaps.items() if _was_in_step(package.folder, p, old)}
    manifest = join(package.folder, "package.json")
    seen: set[Wanted] = set()
    for path, found in live.items():
        for wanted, gap in (found or {}).items():
            if wanted not in seen:
                seen.add(wanted)
                # Of several lock files, the one that is used may be the one that was updated.
                is_sure = all(other and wanted in other for other in gaps.values())
                line, column = _place(new.tree.text(manifest) or "", wanted)
                severity = gap.severity if is_sure else "warning"
                yield Unlocked(
                    wanted.name, manifest, line, column, path, _help(path, gap), severity
                )


def _was_in_step(folder: str, lock: str, old: Installs) -> bool:
    """For a new member of a workspace, the root speaks."""
    package = old.packages.at(folder)
    if package is None or lock not in old.lock_files(package):
        package = old.packages.at(dirname(lock)) or Package(dirname(lock), {})
    return lock in old.lock_files(package) and old.gaps(package, lock) == {}


def _help(lock: str, gap: Gap) -> str:
    held = f"it is locked as `{gap.held}`; " if gap.held else ""
    return f"{held}run `{TOOLS[basename(lock)]} install`, and commit {lock} too"


def _place(text: str, wanted: Wanted) -> tuple[int, int]:
    from editgate.languages.json import keys

    places = (key.at for key in keys(text) if key.path == (wanted.section, wanted.name))
    return Source.of("", text).position(max(places, default=0))
