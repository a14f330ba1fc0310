from tests.support import need, table

# Stands in for the bash of macOS: an old version number, and its words for `[[ ! -v X ]]`.
OLD_BASH = """case "$*" in
  *' -n '*) if grep -q -e ' -v '; then
    echo 'bash: line 2: conditional binary operator expected' >&2; exit 2; fi ;;
  *) sed 's/BASH_VERSINFO\\[0\\]/3/' | {bash} ;;
esac"""


@table(
    {
        "valid in bash 5": ("[[ ! -v X ]]\n", [], ["syntax-error? a.sh:2"]),
        "also fails the scan": ("[[ ! -v X ]] && {\n", ["a.sh:2"], ["syntax-error? a.sh:2"]),
    }
)
def test_an_old_bash_only_warns(line, current, old, repo):
    bash = need("bash")
    repo.commit({"a.sh": "ls\n"})
    repo.stage({"a.sh": f"ls\n{line}"})
    assert repo.findings() == [f"unbalanced-delimiter {place}" for place in current]
    assert repo.findings(env=repo.fake_program("bash", OLD_BASH.format(bash=bash))) == old
