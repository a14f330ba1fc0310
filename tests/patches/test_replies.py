import json
import random

import pytest

from editgate import patches
from editgate.errors import CannotCheck
from editgate.model.tree import Entry, Overlay, Tree
from editgate.patches.applier import apply
from editgate.patches.paths import Paths
from tests.envelopes import CALLS, ENVELOPES, FORMATS, dsml, replacing
from tests.support import DROPPED, table

MARKERS = [
    "*** Begin Patch", "*** End Patch", "*** Update File: x", "@@", "<<<<<<< SEARCH", "=======", "=========",
    ">>>>>>> REPLACE", "```", "<tool_call>", "</tool_call>", "</parameter>", "<｜DSML｜tool_calls>",
    "</｜DSML｜parameter>", "</｜DSML｜invoke>", "<|DSML| calls>", '{"name": "bash", "arguments": {}}',
    "--- a/x", "diff --git a/x b/x", "&amp;", "\\n", '"', "é\u2028😀", "\t", " ", "\f", "\n", "\n", "word",
]  # fmt: skip


def result(reply, **files):
    tree = Overlay(Tree(), {name: Entry(text.encode()) for name, text in files.items()})
    applied = apply(patches.parse(reply.encode()), Paths(tree, "/project"))
    return {path: after and after.decode() for path, _, after in applied.files}


def holds_its_own_end(format, text):
    """Raw text cannot hold the very tags that end it. Such a value must be sent as JSON."""
    return format in ("DSML", "DSML 3.2", "DSML 4.1") and "parameter></｜DSML｜invoke>" in "".join(
        text.split()
    )


@pytest.mark.parametrize("format", FORMATS)
def test_any_string_survives_exactly(format):
    pick = random.Random(format)
    for _ in range(300):
        text = "".join(pick.choices(MARKERS, k=pick.randint(0, 12))) + "\n"
        if not holds_its_own_end(format, text):
            reply = f"I will edit it.\n{replacing(format, 'a', 'old' + chr(10), text)}\nDone.\n"
            assert result(reply, a="top\nold\nend\n") == {"a": f"top\n{text}end\n"}


@pytest.mark.parametrize("format", ENVELOPES)
def test_a_cut_envelope_is_refused(format):
    whole = replacing(format, "a", "old\n", "new\n=======\nmore\n")
    assert result(whole, a="old\n") == {"a": "new\n=======\nmore\n"}
    for end in range(len(whole)):
        with pytest.raises(CannotCheck):
            result(whole[:end], a="old\n")


@pytest.mark.parametrize("format", FORMATS)
def test_one_edit_gets_one_verdict_in_every_format(repo, format):
    assert repo.findings("-", stdin=replacing(format, "app.py", "import os\n\n", "\n")) == DROPPED


def call(name, **arguments):
    return json.dumps({"name": name, "arguments": arguments})


WRITE = {"path": "b", "content": "x"}
UPDATE = "*** Begin Patch\n*** Update File: a\n{}*** End Patch\n".format
BLOCK = "<<<<<<< SEARCH\n{}=======\n{}>>>>>>> REPLACE\n".format


@table(
    {
        "anchor": (UPDATE("@@ two\n-x\n+y\n"), "one\n  x\ntwo\ny\n"),
        "end of file": (UPDATE("-x\n+y\n*** End of File\n"), "one\n  x\ntwo\ny\n"),
        "only additions go at the end": (UPDATE("@@ one\n+y\n"), "one\n  x\ntwo\n  x\ny\n"),
        "context keeps the file's text": (
            f"apply_patch <<'EOF'\n{UPDATE(' x' + chr(10) + '-two' + chr(10))}EOF\n",
            "one\n  x\n  x\n",
        ),
        "blocks share a path and regain indentation": (
            "**a**:\n" + BLOCK("x\n", "y\n") + BLOCK("", "z\n"),
            "one\n  y\ntwo\n  x\nz\n",
        ),
        "dots in a block": ("a\n" + BLOCK("one\n...\ntwo\n", "1\n...\n2\n"), "1\n  x\n2\n  x\n"),
        "insert": (
            call("str_replace_editor", command="insert", path="a", insert_line=0, new_str="y"),
            "y\none\n  x\ntwo\n  x\n",
        ),
        "several edits": (
            call(
                "MultiEdit",
                file_path="a",
                edits=[
                    {"old_string": "x", "new_string": "y", "replace_all": True},
                    {"old_string": "one\n", "new_string": ""},
                ],
            ),
            "  y\ntwo\n  y\n",
        ),
        "a patch in a call": (call("apply_patch", input=UPDATE("-one\n")), "  x\ntwo\n  x\n"),
        "JSON in the prose": ('{"name": "shop"}\n' + UPDATE("-one\n"), "  x\ntwo\n  x\n"),
    }
)
def test_how_each_format_places_an_edit(reply, expected):
    assert result(reply, a="one\n  x\ntwo\n  x\n") == {"a": expected}


@table(
    {
        "competing envelopes": (
            call("Write", **WRITE) + "\n" + dsml("write", WRITE),
            "also a DSML envelope",
        ),
        "a diff and a call": (
            replacing("diff", "a", "a\n", "b\n") + "\n" + call("Write", **WRITE),
            "also a JSON tool call",
        ),
        "two patches": (UPDATE("-a\n") * 2, "a second"),
        "half of another edit": (UPDATE("-a\n") + "*** Update File: b\n", "outside the envelope"),
        "half of another call": (call("Write", **WRITE) + '\n{"name": "Wri', "cut off"),
        "escaped duplicate key": (
            '{"name": "Write", "input": {"a": {"k": 1, "\\u006b": 2}}}',
            "`k` appears twice",
        ),
        "two spellings of a key": (call("Write", file_path="a", **WRITE), "disagree"),
        "repeated parameter": (
            dsml("write", WRITE).replace('"content"', '"path"'),
            "`path` appears twice",
        ),
        "mismatched closer": (
            dsml("write", WRITE).replace("</｜DSML｜tool_", "</｜DSML｜function_"),
            "where the closer of `tool_calls` belongs",
        ),
        "too many calls": (CALLS["Hermes"]("Write", WRITE) * 257, "more than 256"),
        "not an edit": (
            f"[{call('Write', **WRITE)}, {call('bash', command='ls')}]",
            "`bash` is not a tool that edits",
        ),
        "a view": (call("str_replace_editor", command="view", path="a"), "edits nothing"),
        "no path": (BLOCK("a\n", "b\n"), "names no file"),
    }
)
def test_a_doubtful_reply_is_refused(reply, expected):
    with pytest.raises(CannotCheck, match=expected):
        patches.parse(reply.encode())
