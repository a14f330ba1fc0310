"""Fuzzes editgate's own parsers for tracebacks, hangs and growth that is worse than linear.

python -m tests.fuzz [--seconds 600] [--seed 0] [TARGET ...]
"""

import argparse
import io
import itertools
import random
import signal
import sys
import time
from contextlib import suppress

from editgate import languages, patches
from editgate.analysis.slips import find_slip
from editgate.errors import CannotCheck, Unverifiable
from editgate.journal import frames
from editgate.languages.brackets import residue
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.patches.applier import apply
from editgate.patches.paths import Paths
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
ODD = [
    "\0",
    "\r",
    "\r\n",
    "\n",
    " ",
    "\t",
    "\\",
    "\ufeff",
    "\udcff",
    "\x1b[1m",
    "é",
    "9" * 30,
    *"\"'`([{<>}])#/*$%?-+@=:;,a",
]
HANG_SECONDS = 20


def delimiters(path, text):
    lexicon = languages.named(languages.name_for_path(path)).lexicon
    code = lexicon.mask(text).code
    assert len(code) == len(text)
    if residue(code, lexicon.brackets):
        edit = FileEdit(Source.of(path, SAMPLES[path]), Source.of(path, text))
        slip = find_slip(edit, lexicon.mask(SAMPLES[path]).code, code, lexicon.brackets)
        assert code[slip.offset] in lexicon.brackets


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


def mutate(pick, text, donors):
    for _ in range(pick.randint(0, 5)):
        at, donor = pick.randint(0, len(text)), pick.choice(donors)
        start = pick.randint(0, len(donor))
        piece = pick.choice(["", pick.choice(ODD), donor[start : start + pick.randint(1, 40)]])
        text = text[:at] + piece + text[at + pick.choice([0, 0, 1, 3, 20]) :]
    return text


def cost(target, name, text):
    began = time.process_time()
    with suppress(CannotCheck, Unverifiable):
        target(name, text)
    return time.process_time() - began


def check_growth(target, name, head, unit, tail):
    """Eight times the input may cost eight times as much, with room for noise."""

    def at(size):
        return cost(target, name, head + unit * (size // len(unit)) + tail)

    if (small := at(8_000)) > 0.004 and (large := at(64_000)) > max(20 * small, 0.25):
        assert at(128_000) < 3 * min(large, at(64_000)), "growth is worse than linear"


def fuzz(key, seed, rounds, *, growth):
    target, seeds = TARGETS[key]
    pick = random.Random(seed)
    for number in rounds:
        name, text = pick.choice(seeds)
        text = mutate(pick, text, [donor for _, donor in seeds])
        at = pick.randint(0, len(text))
        unit = text[at : at + pick.choice([1, 1, 2, 3, 8, 40, 400])] or pick.choice(ODD)
        case = (name, text)
        try:
            cost(target, *case)
            if growth and number % 8 == 0:
                case = (name, text[:at], unit, pick.choice(["", text[at:]]))
                check_growth(target, *case)
        except Exception as error:
            yield f"{key}: {error!r} on {case!r}"


def _rounds(numbers, seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        signal.alarm(HANG_SECONDS)
        yield next(numbers)
    signal.alarm(0)


def _hang(*_):
    raise TimeoutError("a hang")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=600, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    signal.signal(signal.SIGALRM, _hang)
    finds = 0
    for key in arguments.targets:
        tried = itertools.count()
        for find in fuzz(key, arguments.seed, _rounds(tried, arguments.seconds), growth=True):
            finds += 1
            print(find, flush=True)
        print(f"{key}: {next(tried):,} inputs in {arguments.seconds:g} s", flush=True)
    return 1 if finds else 0


if __name__ == "__main__":
    sys.exit(main())
