from tests.support import in_file, table

MARKERS = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"


@table(
    {
        "markers in a fence inside a longer one": (
            "a.md",
            f"````\n```python\n{MARKERS}```\n````\n",
            ["stray-markup?:3"],
        ),
        "markers between tildes": ("a.md", f"~~~text\n{MARKERS}~~~\n", ["stray-markup?:2"]),
        "markers after the outer fence closed": (
            "a.md",
            f"````\n```python\n````\n{MARKERS}",
            ["stray-markup:4"],
        ),
        "markers under a title": ("a.rst", f"Title\n~~~~~\n\n{MARKERS}", ["stray-markup:4"]),
        "two cfg variants in a file with a gap": (
            "a.rs",
            '#[cfg(unix)]\nfn f() {}\n#[cfg(windows)]\nfn f() {}\nfn g() { str!("a"); }\n',
            [],
        ),
        "an annotation that only an older Python evaluates": (
            "a.py",
            "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from b import B\ndef f(b: B): ...\n",
            ["dropped-import?:4"],
        ),
        "a variable named like a namespace": (
            "a.py",
            "def f(__dict__):\n    __dict__.update(a=1)\n",
            [],
        ),
        "locals that are only read": ("a.py", "a = locals().get\nb = nope\n", ["undefined-name:2"]),
        "a call that an expected error cuts short": (
            "a.py",
            "class T:\n    def run(self, a): ...\n\n\ndef test(self):\n"
            "    with self.assertRaises(ValueError):\n        T().run()\n",
            [],
        ),
    }
)
def test_what_only_looks_broken(path, text, expected):
    assert in_file(path, None, text) == expected
