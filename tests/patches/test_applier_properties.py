"""The applier writes the bytes that git would, or refuses. Seeded, so that a failure repeats."""

import random
import re

import pytest

from editgate import patches
from editgate.errors import CannotCheck
from editgate.patches.applier import apply
from editgate.sources.patched import target_of
from tests.test_properties import mangled, random_text

each_context = pytest.mark.parametrize("context", [0, 1, 3])


def on_disk(repo):
    files = (path.relative_to(repo.path) for path in repo.path.rglob("*") if path.is_file())
    return {p.as_posix(): (repo.path / p).read_bytes() for p in files if p.parts[0] != ".git"}


def ours(repo, patch, files):
    """What `apply` would leave, or None if it refuses."""
    try:
        applied = apply(patches.parse(patch), target_of(None, folder=str(repo.path)))
    except CannotCheck:
        return None
    written = {} if applied.already else {path: new for path, _, new in applied.files}
    return {name: data for name, data in (files | written).items() if data is not None}


def diff_of(repo, before, after, *options):
    repo.commit(before)
    repo.stage(after)
    patch = repo.run("git", "diff", "--cached", *options).stdout
    repo.git("reset", "-q", "--hard")
    return patch


def by_git(repo, patch, *options):
    done = repo.run("git", "apply", "--unidiff-zero", *options, stdin=patch)
    assert done.returncode == 0, done.err
    return on_disk(repo)


def each_file(patch):
    return re.split(rb"(?m)^(?=diff --git )", patch)[1:]


def numbered(name, count=20):
    return "".join(f"{name} = {n}000\n" for n in range(count))


@each_context
def test_edits_and_marks_agree_with_git_apply_and_repeats_write_nothing(empty, context):
    pick = random.Random(context)

    def marked(text):
        return pick.choice(["", "", "\ufeff"]) + text

    texts = {f"f{n}": random_text(pick) for n in range(150)}
    before = {name: marked(text) for name, text in texts.items()}
    after = {
        name: marked(pick.choice([text, random_text(pick), mangled(pick, text + "x\n" * 3)]))
        for name, text in texts.items()
    }
    after |= dict.fromkeys(pick.sample(list(texts), 30)) | {"new": random_text(pick)}
    patch = diff_of(empty, before, after, f"-U{context}")
    result = ours(empty, patch, on_disk(empty))
    assert result == by_git(empty, patch)
    for part in [patch, *each_file(patch)]:
        assert ours(empty, part, result) in (None, result), part


@pytest.mark.parametrize("prefix", [[], ["--no-prefix"]])
@pytest.mark.parametrize("seed", range(3))
def test_copies_renames_and_binaries_agree_with_git_apply(empty, seed, prefix):
    pick = random.Random(seed)
    before, after = {}, {}
    for n in range(30):
        text = pick.choice(["", "", "\0"]) + numbered(f"v{n}", 60)
        name, copy, moved = (f"{pick.choice(['', 'a/', 'b/'])}{pick.random()}" for _ in range(3))
        before[name] = text
        after[name] = pick.choice([mangled(pick, text), None])
        after |= {to: pick.choice([text, mangled(pick, text)]) for to in [copy, moved][: n % 3]}
    patch = diff_of(empty, before, after, "-C", "--binary", *prefix)
    assert all(word in patch for word in (b"copy to", b"rename to", b"\ndelta "))
    result = ours(empty, patch, on_disk(empty))
    assert result == by_git(empty, patch, *["-p0"] * len(prefix))
    assert ours(empty, patch, result) in (None, result)


@each_context
def test_a_diff_cut_at_any_byte_is_whole_or_refused_or_taken_by_git_too(empty, context):
    before = {name: numbered(name) for name in ("edited", "moved", "same", "tail")}
    after = {
        "edited": re.sub(r"= ([2-4]|6|16)000", r"= -\1", before["edited"]),
        "moved": None,
        "moved2": before["moved"].replace("= 9000", "= 9"),
        "new": numbered("new", 3),
        "same": None,
        "same2": before["same"],
        "tail": before["tail"] + "x = 6000\ny = 6000\n",
    }
    patch = diff_of(empty, before, after, f"-U{context}")
    files = on_disk(empty)
    for part in each_file(patch):
        whole = ours(empty, part, files)
        assert whole not in (None, files)
        assert ours(empty, part.rstrip(), files) == whole
        for size in range(len(part)):
            result = ours(empty, part[:size], files)
            if result not in (None, whole):
                # Unlike git, editgate does without the newline that a shell strips from the end.
                cut = part[: size + part.startswith(b"\n", size)]
                assert result == by_git(empty, cut), cut
                empty.git("reset", "-q", "--hard")
                empty.git("clean", "-qf")
