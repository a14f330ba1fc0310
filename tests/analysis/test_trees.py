"""No text is parsed twice, and a tree made from another version's is the tree of the text."""

import pytest
import tree_sitter

from editgate.model.recent import Recent
from editgate.syntax import pool, trees
from tests.support import in_file, table

OLD = "const é = 1;\nfunction a() {\n  return é;\n}\nlet b = a\n(b);\nclass C {}\n"


@pytest.fixture
def parses(monkeypatch):
    """For each parse, whether it started from another tree."""
    seen, real = [], tree_sitter.Parser

    class Parser:
        def __init__(self, language):
            self.parser = real(language)

        def parse(self, data, *earlier):
            seen.append(bool(earlier))
            return self.parser.parse(data, *earlier)

    monkeypatch.setattr(tree_sitter, "Parser", Parser)
    monkeypatch.setattr(trees, "_kept", Recent(10_000))
    monkeypatch.setattr(trees, "_first_read", Recent(10_000))
    return seen


def outline(node):
    place = node.type, node.start_byte, node.end_byte, node.start_point, node.text
    return place, [outline(child) for child in node.children]


def test_a_dropped_import_costs_one_parse_of_each_side(parses, monkeypatch):
    monkeypatch.setattr(pool, "get_ahead", lambda *_: None)
    monkeypatch.setattr(pool, "call", lambda function, *given, **_: function(*given))
    use = "export function main() {\n  return join('a');\n}\n"
    assert in_file("a.ts", f"import {{ join }} from 'node:path';\n{use}", use) == [
        "dropped-import:2"
    ]
    assert parses == [False, True]


@table(
    {
        "both ends": ("f();\n" + OLD.replace("class C {}\n", ""), [False, True]),
        "lines that now join": (OLD.replace("= a\n", "= a;\n").replace("é;", "1;"), [False, True]),
        "code turned into a comment": (f"/*\n{OLD}*/", [False, True]),
        "an error": (OLD.replace("a() {", "a( {"), [False, True, False]),
    }
)
def test_another_version_of_a_file(new, expected, parses, monkeypatch):
    monkeypatch.setattr(trees, "_WORTH_REUSING", 0)
    first = trees.parse("typescript", OLD, "a.ts")[1]
    was = outline(first)
    second = trees.parse("typescript", new, "a.ts")[1]
    assert parses == expected
    assert outline(trees.parse("typescript", OLD)[1]) == was
    assert outline(second) == outline(trees._best_reading("typescript", new).tree.root_node)
