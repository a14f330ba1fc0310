import os

from tests.support import in_file, need_file, table


@table(
    {
        "||": ("def f(a, b)\n  a\n    || b\nend\n", []),
        "&& in a condition": ("if a\n  # Why.\n  && !b\n  && c then 1 end\n", []),
        "in an argument": ("f(a\n  || b, [c\n  && d])\n", []),
        "not indented": ("a\n|| b\n", []),
        "words": ("a\n  and not b\n  or raise 'c'\n", []),
        "nothing before it": ("def f(b)\n  || b\nend\n", ["syntax-error:2"]),
    }
)
def test_a_line_that_starts_with_an_operator(after, expected, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert in_file("a.rb", "a = 1\n", after) == expected


def test_an_old_ruby_cannot_block_new_syntax(monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(need_file("ruby-2/bin")))
    assert in_file("a.rb", "a = 1\n", "def f(a) = a\n  || 1\nf(a:)\n") == []
