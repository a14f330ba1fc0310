import os

import pytest

from editgate.external.checkers.layout import lay_out
from editgate.model.tree import Entry, Stored


def files(texts, links=()):
    return {
        path: Stored.of(Entry(text.encode(), "link" if path in links else "file"))
        for path, text in texts.items()
    }


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.fixture
def folder(tmp_path):
    return tmp_path.resolve() / "tree"


def test_the_folder_follows_the_tree(folder):
    lay_out(str(folder), files({"a": "1", "b/c": "2", "d": "3", "kept": "4"}), "")
    written = (folder / "kept").stat().st_mtime_ns
    after = {"a/x": "1", "b": "2", "d": "5", "kept": "4"}
    lay_out(str(folder), files(after), "")
    assert held(folder) == after
    assert (folder / "kept").stat().st_mtime_ns == written


@pytest.mark.parametrize("record", ["", "[1]", '{"a": 1}', None])
def test_what_anyone_else_did_there_is_undone(folder, record):
    texts = {"a": "1", "b": "2"}
    lay_out(str(folder), files(texts), "")
    (folder / "a").write_text("9")
    (folder / "b").unlink()
    (folder / "dist").mkdir()
    (folder / "dist/left").write_text("")
    if record is not None:
        folder.with_suffix(".json").write_text(record)
    lay_out(str(folder), files(texts), "")
    assert held(folder) == texts


def test_a_link_to_the_working_tree_is_removed_and_not_followed(folder, tmp_path):
    (tmp_path / "packages").mkdir()
    (tmp_path / "packages/a").write_text("1")
    lay_out(str(folder), {}, "")
    os.symlink(tmp_path / "packages", folder / "node_modules")
    lay_out(str(folder), files({"node_modules/a": "2"}), "")
    assert (held(tmp_path / "packages"), held(folder)) == ({"a": "1"}, {"node_modules/a": "2"})


def test_where_links_cannot_be_made_their_targets_are_copied(folder, tmp_path, monkeypatch):
    (tmp_path / "module").mkdir()
    (tmp_path / "module/m").write_text("2")
    (tmp_path / "module/loop").symlink_to(".")
    (tmp_path / "secret").write_text("")

    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "symlink", refuse)
    links = {"first": "all/b", "all": "d", "d/b": "../a", "here": ".", "outside": "../secret"}
    module = {"module": Stored.of(Entry(b"", "submodule"))}
    for text in "13":
        lay_out(str(folder), files({"a": text, **links}, links) | module, str(tmp_path))
        assert held(folder) == dict.fromkeys(["a", "first", "all/b", "d/b"], text) | {
            "module/m": "2"
        }


def test_nothing_leads_out_of_the_folder(folder, tmp_path):
    (tmp_path / "secret").write_text("")
    links = {"inside": "a", "here": ".", "outside": "../secret", "chained": "here/../secret"}
    lay_out(str(folder), files({"a": "1", "../b": "2", ".git/config": "3", **links}, links), "")
    assert sorted(os.listdir(folder)) == ["a", "here", "inside"]
    assert not (tmp_path / "b").exists()
