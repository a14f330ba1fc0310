"""Where the files in a stage of a Docker image came from."""

from __future__ import annotations

from fnmatch import fnmatchcase
from posixpath import basename, dirname, join, normpath

from editgate.languages.paths.mention import is_glob, place


class Image:
    """Paths in it have no leading slash."""

    def __init__(self, base: Image | None = None) -> None:
        self.folder: str | None = base.folder if base else ""
        """The working directory, unless it is computed."""
        self._copies: list[tuple[str, str, Image | None]] = [*base._copies] if base else []

    def locate(self, path: str) -> str | None:
        if path.startswith("/"):
            return place("", path.lstrip("/"))
        return None if self.folder is None else place(self.folder, path)

    def copy(self, source: str, destination: str, stage: Image | None) -> None:
        """From another stage, or else from the build context."""
        if (target := self.locate(destination)) is not None:
            self._copies.append((normpath(source).lstrip("/"), target, stage and Image(stage)))

    def origins(self, path: str) -> list[str]:
        """The paths in the build context that may have been copied to a path."""
        found: dict[str, None] = {}
        for source, target, stage in self._copies:
            paths = []
            if f"{path}/".startswith(target and f"{target}/") and not is_glob(source):
                paths.append(normpath(join(source, path[len(target) :].lstrip("/"))))
            if dirname(path) == target and fnmatchcase(basename(path), basename(source)):
                paths.append(join(dirname(source), basename(path)))
            for copied in paths:
                found |= dict.fromkeys(stage.origins(copied) if stage else [copied])
        return list(found)
