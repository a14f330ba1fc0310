import json
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from editgate import check_texts, journal
from editgate.journal import frames
from editgate.journal.reader import Reader
from tests.support import BROKEN, DROPPED

PASSED, BLOCKED = check_texts([]), check_texts([("a.json", None, "[")])
SAMPLES = Path(__file__).parents[1] / "stored"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


def add(path, entry, report=PASSED, refused=b""):
    journal.append(str(path), entry, report, refused)
    return path.stat().st_size


def read(path, **options):
    with Reader(str(path)) as reader:
        return [
            (record["number"], record["entry"]) for record in reader.verdicts(**options)
        ], reader.problems


def test_the_log_command(repo):
    patch = "*** Begin Patch\r\n*** Add File: a.py\r\n+(\r\n*** End Patch".encode("utf-16")
    repo.editgate("check")
    repo.editgate("apply", "-", stdin=patch)
    repo.editgate("edit", "app.py", "--old", "import os", "--new", "")
    assert repo.editgate("log", "--input", "2").stdout == patch
    assert "holds no refused input" in repo.refusal("log", "--input", "1")
    assert [line.split()[0] for line in repo.editgate("log", "--blocked").out.splitlines()] == [
        "Record",
        "2",
        "3",
    ]
    assert json.loads(repo.editgate("log", "--stats", "--format", "json").out) == {
        "verdicts": 3,
        "blocked": 2,
        "by_rule": {"unbalanced-delimiter": 1, "dropped-import": 1},
        "by_entry": {"apply": 1, "edit": 1},
    }
    assert os.stat(repo.editgate("log", "--path").out.strip()).st_mode & 0o777 == 0o600
    assert {path.name for path in (repo.path.parent / "cache/editgate").iterdir()} <= {"index"}
    repo.editgate("log", "--clear")
    repo.write({".editgate.toml": "journal = false\n"})
    repo.editgate("check", "--worktree")
    assert repo.editgate("log").out == "No verdicts are recorded.\n"


def test_an_unwritable_journal_changes_no_verdict(repo):
    repo.stage({"app.py": BROKEN})
    repo.write({".git/editgate": "in the way"})
    assert repo.findings() == DROPPED


def test_a_cut_at_any_byte_loses_only_that_record(path):
    start = add(path, "first")
    end = add(path, "torn", BLOCKED)
    whole = path.read_bytes()
    for size in range(start, end):
        path.write_bytes(whole[:size])
        assert read(path) == ([(1, "first")], [])
        add(path, "next", BLOCKED)
        assert read(path) == ([(1, "first"), (2, "next")], [])
        assert read(path, only_blocked=True) == ([(2, "next")], [])


def test_damage_at_any_byte_is_reported_and_spares_the_neighbours(path):
    start, end = add(path, "first"), add(path, "damaged")
    add(path, "last")
    whole = path.read_bytes()
    for at in range(start, end):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :])
        records, problems = read(path)
        assert [entry for _, entry in records] == ["first", "last"]
        assert [f"offset {start} " in problem for problem in problems] == [True]


def test_a_false_length_allocates_nothing(path):
    path.write_bytes(frames.header(frames.BLOCKED, 2**62, 0))
    add(path, "next")
    assert read(path) == ([(1, "next")], [])


def test_a_corrupt_input_gives_no_output_at_all(repo):
    path = repo.path / ".git/editgate/journal"
    add(path, "apply", BLOCKED, b"a" * 200_000)
    path.write_bytes(path.read_bytes()[:-5] + b"b" + path.read_bytes()[-4:])
    assert "is corrupt, at offset" in repo.refusal("log", "--input", "1")


def test_a_reader_sees_the_journal_as_it_was_opened(path):
    add(path, "first")
    with Reader(str(path)) as reader:
        add(path, "later")
        assert [record["entry"] for record in reader.verdicts()] == ["first"]


def test_parallel_writers_lose_nothing(path):
    with ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool:
        list(
            pool.map(
                journal.append,
                [str(path)] * 80,
                map(str, range(80)),
                [BLOCKED] * 80,
                [b"x" * 99_999] * 80,
            )
        )
    records, problems = read(path)
    assert (sorted(int(entry) for _, entry in records), problems) == (list(range(80)), [])


def test_the_size_is_bounded(path, monkeypatch):
    monkeypatch.setattr(journal, "ROTATE_BYTES", 1000)
    for number in range(50):
        add(path, str(number))
    entries = [int(entry) for _, entry in read(path)[0]]
    assert entries == list(range(entries[0], 50))
    assert 1000 < sum(file.stat().st_size for file in path.parent.iterdir()) < 2500


def test_the_stored_sample_of_version_1_opens():
    assert read(SAMPLES / "journal-1") == ([(1, "check"), (2, "apply")], [])
    with Reader(str(SAMPLES / "journal-1")) as reader:
        assert b"".join(reader.refused_input(2)) == b"refused\n"
