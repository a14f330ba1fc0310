"""What the lock files of every package manager can be asked."""

from __future__ import annotations

from editgate.ecosystems.spec import Lock, Requirement

SECTIONS = ("devDependencies", "dependencies", "optionalDependencies")
"""Those that are always installed. A later one overrules an earlier one."""


class NotUnderstood(Exception):
    """Its message says why, as the end of a sentence about the lock file."""


def is_range(wanted: Requirement) -> bool:
    """Paths, URLs and protocols are respelled on their way into a lock file."""
    return wanted.specifier[:1] not in ("", ".") and set(wanted.specifier).isdisjoint(":/\\")


class NodeLock(Lock):
    """A `folder` is that of a package, as seen from the lock file. Its own is `""`."""

    tool = ""
    lists_workspaces = True

    def lacks_member(self, folder: str, name: str) -> bool:
        """Whether an install is refused because a package of the workspace is not listed."""
        return False

    def brings(self, folder: str, name: str) -> bool:
        """Whether an install holds the package, though the folder's manifest does not ask for it."""
        raise NotImplementedError

    def versions(self, name: str) -> list[str]:
        """The version of each copy of a package."""
        raise NotImplementedError


def unknown_version(version: object) -> NotUnderstood:
    if version is None:
        return NotUnderstood("does not say its version")
    return NotUnderstood(f"is in version {version}, which editgate does not know")
