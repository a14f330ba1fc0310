"""A grammar's complaint blocks only with proof. These run with no language's own parser on PATH."""

import pytest

from tests.support import need, table

FRAMES = {
    "java": "class A {\n    void f(Object o) {\n        %s\n    }\n}\n",
    "go": "package a\n\nfunc f() {\n\t%s\n}\n",
    "ts": "let a: any, b: any;\n\n%s\nexport {};\n",
}
GAP = "if (o instanceof P(final int x)) f(x);"


def severities(repo, suffix, code, env=None):
    repo.stage({f"A.{suffix}": FRAMES[suffix] % code})
    found = repo.report(env=env or repo.path_of_only("git"))["findings"]
    return [finding["severity"] for finding in found if finding["rule"] == "syntax-error"]


@table(
    {
        "a modifier in a new place": ("java", GAP),
        "a qualifier": ("java", "if (o instanceof P(Q.R(int x))) f(x);"),
        "one more item": ("java", "switch (o) { case P(_), Q() -> f(o); }"),
        "a number": ("java", "int mode = 0_644;"),
        "a value for a builtin": ("go", "_ = new([]int{1})"),
        "a group on one line": ("go", "const (x = iota; y)"),
        "a suffix": ("ts", "class C { @a! c = 1 }"),
        "type arguments": ("ts", "a<string>?.();"),
        "a keyword as a name": ("ts", "type F = (asserts: any) => asserts is string;"),
    }
)
def test_valid_code_that_the_grammar_rejects_only_warns(suffix, code, repo):
    assert severities(repo, suffix, code) == ["warning"]


@table(
    {
        "a lost semicolon": ("java", "f(o)\n        f(o);"),
        "a lost comma": ("java", "g(o o);"),
        "a slip below a gap": ("java", GAP + "\n        int y = ;"),
        "a slip beside a gap": ("java", GAP.replace("f(x)", "f(x x)")),
        "a lost type": ("java", "g((int a, b, int c) -> 1);"),
        "a statement among members": ("java", "class B { if (!g(o) && h(o)) { f(o); } }"),
        "a lost value": ("ts", "const c = ;"),
        "a doubled operator": ("ts", "a = = b;"),
        "a stray word": ("ts", "a = b(1) here;"),
        "a stray keyword": ("ts", "a = 1 + return 2;"),
        "half a statement": ("ts", "const c = a.map const d = 1;"),
        "a line cut short": ("ts", "a = {\n  c:\n  d: 1,\n};"),
        "a lost operand": ("go", "_ = 1 + * / 2"),
    }
)
def test_damage_blocks_in_a_new_file(suffix, code, repo):
    assert severities(repo, suffix, code) == ["error"]


def test_a_hunk_that_only_lost_tokens_is_proof(repo):
    repo.commit({"A.go": FRAMES["go"] % "_ = g(1, []int{1})"})
    assert severities(repo, "go", "_ = g(1, []{1})") == ["error"]


def test_a_gap_that_was_there_before_does_not_hide_new_damage(repo):
    repo.commit({"A.java": FRAMES["java"] % GAP})
    assert severities(repo, "java", GAP + "\n        f(o o);") == ["error"]


def test_javac_clears_a_suspicion(repo):
    need("javac")
    assert severities(repo, "java", "int mode = 0_644;", repo.path_of_only("git", "javac")) == []


@pytest.mark.parametrize(("version", "severity"), [("17.0.2", "warning"), ("25", "error")])
def test_only_a_recent_javac_confirms_one(version, severity, repo):
    script = f"echo 'openjdk version \"{version}\"' >&2; echo 'A.java:3: error: no' >&2; exit 1"
    assert severities(repo, "java", GAP, repo.fake_program("javac", script)) == [severity]


def test_java_reads_unicode_escapes_before_tokens(repo):
    code = r"""int \u0078y = 1; f(xy); f('\u005c''); f("\u005c"");"""
    repo.stage({"A.java": FRAMES["java"] % code})
    assert repo.findings(env=repo.path_of_only("git")) == []
