from tests.support import findings


def without(path, text, gone, others=None, after=None):
    """The lines of a file that are reported once another file is deleted."""
    before = {path: text, gone: "x\n", "kept.md": "", **(others or {})}
    found = findings(before, {gone: None, **(after or {})})
    prefix = f"missing-file {path}:"
    return [int(f.removeprefix(prefix)) if f.startswith(prefix) else f for f in found]
