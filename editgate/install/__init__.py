"""Adds editgate to git's hooks and to agents' settings, and takes it out again."""

from __future__ import annotations

from pathlib import Path


def template(name: str) -> str:
    """A file of `hooks/`, which lies beside this module in a wheel and at the top of a checkout."""
    shipped = Path(__file__).parent / "hooks"
    folder = shipped if (shipped / name).exists() else Path(__file__).parents[2] / "hooks"
    return (folder / name).read_text(encoding="utf-8")
