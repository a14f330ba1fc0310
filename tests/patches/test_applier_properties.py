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
    if applied.cut:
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


# The rest use diffs with no `index` line, over functions that differ in their first lines alone.

BODY = [
    "    if row is None:",
    "        return None",
    "    audit(row)",
    "# Retry a few times before giving up.",
    "    for _ in range(3):",
    "        row.refresh()",
    "",
    "    log(row)",
    "    return row",
]


def look_alikes(count):
    """Each function's name, and its lines."""
    return {
        name: [f"def get_{name}(db, id):", f"    row = db.{name}s.get(id)", *BODY]
        for name in ["user", "admin", "guest", "robot", "owner"][:count]
    }


def module(functions):
    return {"m.py": "\n\n".join("\n".join(lines) + "\n" for lines in functions.values()).encode()}


def edited(pick, lines, word):
    """One line of the body is replaced, removed or added."""
    at = pick.randrange(2, len(lines))
    new = pick.choice([[f"    {word}()"], [], [f"    {word}()", lines[at]]])
    return lines[:at] + new + lines[at + 1 :]


def no_index(repo, before, after, context):
    repo.write({"../old/m.py": before["m.py"], "../new/m.py": after["m.py"]})
    patch = repo.run("git", "diff", "--no-index", f"-U{context}", "old/m.py", "new/m.py", cwd="..")
    return b"--- a/m.py\n+++ b/m.py\n" + patch.stdout[patch.stdout.index(b"@@") :]


def result_on(repo, patch, files):
    repo.write(files)
    return ours(repo, patch, files)


def seeded_edits(repo, context, count):
    """The files before and after, and the diff. git apply gives the same, and so must we."""
    pick = random.Random(context)
    for _ in range(count):
        old = look_alikes(pick.randint(2, 5))
        new = old | {name: edited(pick, old[name], "ours") for name in pick.sample(list(old), 2)}
        before, after = module(old), module(new)
        patch = no_index(repo, before, after, context)
        assert result_on(repo, patch, before) == after == by_git(repo, patch), patch
        yield before, after, patch


@pytest.mark.parametrize("context", [1, 2, 3])
def test_a_stale_diff_edits_the_function_that_it_was_made_for_or_nothing(empty, context):
    pick, written = random.Random(context), 0
    for _ in range(200):
        old = look_alikes(5)
        name = pick.choice(list(old))
        ours_alone = edited(pick, old[name], "ours")
        patch = no_index(empty, module(old), module(old | {name: ours_alone}), context)
        # A colleague removes and reorders functions, and may edit this one.
        theirs = {key: old[key] for key in pick.sample(list(old), pick.randint(2, 5))}
        if name in theirs and pick.random() < 0.5:
            theirs[name] = edited(pick, old[name], "theirs")
        result = result_on(empty, patch, module(theirs))
        if result not in (None, module(theirs)):
            parts = re.split(rb"\n\n\n(?=def )", result["m.py"].removesuffix(b"\n"))
            found = dict(zip(theirs, (part.decode().split("\n") for part in parts), strict=True))
            assert [key for key in theirs if found[key] != theirs[key]] == [name], patch
            if theirs[name] == old[name]:
                assert found[name] == ours_alone, patch
            written += 1
    assert written > 50


@each_context
def test_a_cut_diff_is_refused_unless_it_ends_with_a_whole_hunk(empty, context):
    for before, after, patch in seeded_edits(empty, context, 30):
        empty.write(before)
        for size in range(len(patch)):
            assert ours(empty, b"```diff\n" + patch[:size], before) is None
            result = ours(empty, patch[:size], before)
            if result not in (None, after):
                whole_hunks = patch[: patch.find(b"\n@@", size - 1) + 1]
                assert whole_hunks.rstrip() == patch[:size].rstrip(), (patch[:size], patch[size:])
                assert result == by_git(empty, whole_hunks)
                empty.write(before)


@each_context
def test_a_repeated_diff_is_written_once_or_not_at_all(empty, context):
    for before, after, patch in seeded_edits(empty, context, 40):
        hunks = patch[patch.index(b"@@") :]
        renumbered = re.sub(rb"(?m)^@@ .* @@", b"@@ ... @@", patch)
        for twice in (patch * 2, patch + hunks, patch + renumbered):
            assert result_on(empty, twice, before) in (None, after), twice
        if context:  # Without any, a diff cannot show where it has been.
            assert result_on(empty, patch, after) in (None, after), patch


@pytest.mark.parametrize("context", [1, 3])
def test_a_diff_whose_context_lost_its_spaces_gives_what_git_makes_of_the_whole(empty, context):
    for before, after, patch in seeded_edits(empty, context, 40):
        unmarked = re.sub(rb"(?m)^ ", b"", patch)
        assert result_on(empty, unmarked, before) == after, unmarked
        miscounted = b"```\n" + re.sub(rb",\d+ ", b",99 ", unmarked) + b"```\n"
        assert result_on(empty, miscounted, before) in (None, after), miscounted
