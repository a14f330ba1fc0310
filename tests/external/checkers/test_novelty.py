from editgate.external.checkers.novelty import new_errors
from editgate.external.linters.spec import Diagnostic
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree
from tests.support import table


def edit(before, after, old="a", new="a"):
    return FileEdit(Source.of(old, before), Source.of(new, after))


def diagnostics(*words):
    """Each as `path:line:code:message`."""
    rows = (word.split(":") for word in words)
    return [Diagnostic(path, int(line), 1, code, message) for path, line, code, message in rows]


@table(
    {
        "reworded in an untouched file": ([], ["a:1:X:old"], ["a:1:X:new"], []),
        "pushed down": ([edit("x\n", "y\nx\n")], ["a:1:X:old"], ["a:2:X:new"], []),
        "pulled up": ([edit("y\nx\n", "x\n")], ["a:2:X:old"], ["a:1:X:new"], []),
        "its file is renamed": ([edit("x\n", "x\n", new="b")], ["a:1:X:old"], ["b:1:X:new"], []),
        "its line is edited": ([edit("x\n", "xx\n")], ["a:1:X:old"], ["a:1:X:new"], []),
        "its line moves to another file": (
            [edit("x\ny\n", "y\n"), edit("z\n", "z\n  x\n", "b", "b")],
            ["a:1:X:old"],
            ["b:2:X:new"],
            [],
        ),
        "given once, now further down": ([], ["a:1:X:same"], ["a:5:X:same"], []),
        "another code on the line": ([], ["a:1:X:old"], ["a:1:Y:old"], ["a:1:Y:old"]),
        "one mended, one made": ([], ["a:1:X:old"], ["a:2:X:new"], ["a:2:X:new"]),
        "a copy above the old one": (
            [edit("y\nx\n", "x\nz\ny\nx\n")],
            ["a:2:X:same"],
            ["a:1:X:same", "a:4:X:same"],
            ["a:1:X:same"],
        ),
        "the same in another file": ([], ["a:1:X:same"], ["b:1:X:same"], ["b:1:X:same"]),
    }
)
def test_which_errors_are_new(edits, before, after, expected):
    change = Change(Tree(), Tree(), edits)
    assert new_errors(diagnostics(*before), diagnostics(*after), change) == diagnostics(*expected)
