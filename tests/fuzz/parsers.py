"""Targets: delimiters, patches, envelopes and the journal."""

import io
from contextlib import suppress

from editgate import languages, patches
from editgate.journal import frames
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.patches.applier import apply
from editgate.patches.paths import Paths
from editgate.rules.unbalanced_delimiter.locator import find_unpaired
from editgate.syntax.brackets import residue
from tests.envelopes import ENVELOPES, replacing
from tests.samples import SAMPLES

PROJECT = Paths(Overlay(Tree(), {"a": Entry(b"top\nold\n\nend\n" * 3)}), "/project")
HUNK = "@@ -1,3 +1,3 @@\n top\n-old\n+new\n \n\\ No newline at end of file\n"
DIFFS = [
    f"diff --git a/a b/a\nindex 1..2 100644\n--- a/a\n+++ b/a\n{HUNK}",
    f"From {'1' * 40} Mon\n\n---\n--- a\t2026-01-01\n+++ a\n{HUNK}-- \n2.39\n",
    'diff --git "a/\\303" b/b\nrename from a\nrename to b\nnew file mode 100755\nGIT binary patch\n',
    "Prose.\n```diff\n> --- /dev/null\n> +++ b/c\n> @@ ... @@\n> +x\n```\n",
]


def delimiters(path, text):
    lexicon = languages.named(languages.name_for_path(path)).lexicon
    code = lexicon.mask(text).code
    assert len(code) == len(text)
    if residue(code, lexicon.brackets):
        edit = FileEdit(Source.of(path, SAMPLES[path]), Source.of(path, text))
        unpaired = find_unpaired(edit, lexicon.mask(SAMPLES[path]).code, code, lexicon.brackets)
        assert code[unpaired.offset] in lexicon.brackets


def edits(_, text):
    apply(patches.parse(text.encode(errors="surrogateescape")), PROJECT)


def journal(_, text):
    data = text.encode("latin-1", "replace")
    file = io.BytesIO(data)
    for found in frames.scan(file, len(data)):
        if isinstance(found, frames.Frame):
            with suppress(frames.Damage):
                assert len(b"".join(frames.payload(file, found))) == found.length


RECORDS = [
    frames.frame(1, b"{}"),
    frames.frame(3, frames.frame(2, b"x")),
    frames.header(2, 2**40, 0),
]
TARGETS = {
    "delimiters": (delimiters, list(SAMPLES.items())),
    "patches": (edits, [("", diff) for diff in DIFFS]),
    "envelopes": (edits, [("", replacing(name, "a", "old\n", "new\n")) for name in ENVELOPES]),
    "journal": (journal, [("", b"".join(RECORDS * 2).decode("latin-1"))]),
}
