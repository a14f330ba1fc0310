from tests.support import table


@table(
    {
        "node": ("node", "a.js", "export const a = null ?? 1;\n"),
        "gofmt": ("gofmt", "a.go", "package a\n\ntype T int\n\nfunc (T) F[P any]() {}\n"),
        "php": ("php", "a.php", "<?php echo 'a' |> strlen(...);\n"),
        "ruby": ("ruby", "a.rb", "def f(a) = puts a\n"),
    }
)
def test_one_that_is_too_old_for_the_code_has_no_say(program, path, text, repo):
    repo.stage({path: text})
    assert repo.findings(env=repo.fake_program(program, "echo 'syntax error' >&2; exit 1")) == []
