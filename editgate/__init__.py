"""editgate: did this change break code that was not broken before?

The names in `__all__` are the whole Python API. Every other module may change.
"""

from __future__ import annotations

from collections.abc import Iterable

from editgate.model.report import Cause, FileStatus, Finding, Report
from editgate.version import __version__

__all__ = ["Cause", "FileStatus", "Finding", "Report", "__version__", "check_texts"]


def check_texts(
    files: Iterable[tuple[str, str | bytes | None, str | bytes | None]], *, strict: bool = False
) -> Report:
    """Judge a change given as `(path, before, after)` texts. `None` means no such file.

    The files given are the whole project. Pass an untouched one, such as `pyproject.toml` or an
    imported module, with the same text on both sides. Unusable settings raise `ValueError`.
    """
    from editgate.gate import Options, judge
    from editgate.sources.texts import text_change

    return judge(text_change(files), Options(strict=strict))
