from tests.support import in_file, table


@table(
    {
        "plain": ("a: [1, 2]\n", []),
        "a tab after the indent of a block": ("a: |-\n \tindented\n", ["syntax-error?:2"]),
        "a block that starts with a lone tab": ("a: >\n \t\n b\n", ["syntax-error?:3"]),
        "an empty key": ("a: 1\n: 2\n", ["syntax-error?:2"]),
        "an anchor outside ASCII": ("a: &größe 1\n", ["syntax-error?:1"]),
        "a key over two lines in braces": ("{ a\n  b: 1 }\n", ["syntax-error?:1"]),
        "a tab as indent": ("a:\n\tb: 1\n", ["syntax-error:2"]),
        "two keys on a line": ("a: b: 1\n", ["syntax-error:1"]),
        "an anchor that is not defined": ("a: *b\n", ["syntax-error:1"]),
    }
)
def test_only_what_both_parsers_reject_is_an_error(after, expected):
    assert in_file("a.yml", "a: 1\n", after) == expected


def test_a_file_that_needs_yaml_1_2_is_still_guarded():
    before = "a:\n  b: 1\n  c: 2\nd: &größe 1\n"
    assert in_file("a.yml", before, before.replace("2", "3")) == []
    assert in_file("a.yml", before, before.replace("  c", " c")) == ["syntax-error:3"]
