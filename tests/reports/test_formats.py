import json

import jsonschema
import pytest

from editgate.model.report import FileStatus, Finding, Report
from editgate.reports import FORMATS, render, sarif
from tests.support import BROKEN, SOUND, need_file, report_on


def test_a_sarif_fingerprint_survives_moved_lines(repo):
    def result(text):
        repo.stage({"app.py": text, "big.js": "1;" * 1_100_000})
        done = repo.editgate("check", "--format", "sarif", "--output", "../out/a.sarif")
        assert done.out.startswith("error[dropped-import]")
        document = json.loads(repo.read("../out/a.sarif"))
        return document["runs"][0]["results"][0]

    first, moved = result(BROKEN), result("\n" + BROKEN)
    assert first["partialFingerprints"] == moved["partialFingerprints"]
    assert list(first["partialFingerprints"]) == ["editgate/v1"]
    regions = [r["locations"][0]["physicalLocation"]["region"] for r in (first, moved)]
    assert [(r["startLine"], r["startColumn"], r["endColumn"]) for r in regions] == [
        (4, 12, 14),
        (5, 12, 14),
    ]


def test_sarif_messages_hold_no_link_and_no_placeholder():
    found = Finding("syntax-error", "error", "a.py", 1, 1, "`{0}` or [a](1)", "close `}`")
    report = Report((found,), (FileStatus("{a}.py", None, "unverified", "big"),), ("{1}",))
    (run,) = json.loads(sarif.render(report))["runs"]
    text = run["results"][0]["message"]["text"]
    assert (text.startswith(r"`{{0}}` or \[a\](1)"), "`}}`" in text) == (True, True)
    assert [n["message"]["text"] for n in run["invocations"][0]["toolExecutionNotifications"]] == [
        "{{1}}",
        "{{a}}.py was not checked: big",
    ]


@pytest.mark.parametrize(
    ("warnings", "notes"),
    [(24_999, []), (25_000, ["only 25,000 of 25,001 findings are listed, errors first"])],
)
def test_sarif_stays_within_githubs_limit_and_keeps_the_errors(warnings, notes):
    error = Finding("syntax-error", "error", "a.py", 1, 1, "message", "help")
    report = Report((*[error._replace(severity="warning")] * warnings, error))
    (run,) = json.loads(sarif.render(report))["runs"]
    levels = [result["level"] for result in run["results"]]
    assert (len(levels), levels.count("error")) == (25_000, 1)
    remarks = run["invocations"][0]["toolExecutionNotifications"]
    assert [remark["message"]["text"] for remark in remarks] == notes


def test_sarif_follows_its_schema(repo):
    schema = json.loads(
        need_file(
            "npm/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
        ).read_text()
    )
    repo.stage({"app.py": BROKEN, "a b.py": "(", "big.js": "1;" * 1_100_000})
    document = json.loads(repo.editgate("check", "--format", "sarif").out)
    jsonschema.Draft7Validator(schema).validate(document)
    assert len(document["runs"][0]["results"]) == 2


def test_gitlab_keeps_equal_findings_apart(repo):
    repo.stage({"a.js": "import './b';\nimport './c';\n", "big.js": "1;" * 1_100_000})
    issues = json.loads(repo.editgate("check", "--format", "gitlab").out)
    assert [(i["check_name"], i["severity"], i["location"]["lines"]["begin"]) for i in issues] == [
        ("broken-import", "critical", 1),
        ("broken-import", "critical", 2),
        ("unverified", "minor", 1),
    ]
    assert len({issue["fingerprint"] for issue in issues}) == 3


def test_rdjson_counts_bytes(repo):
    repo.stage({"a.py": "'é', nope\n"})
    (found,) = json.loads(repo.editgate("check", "--format", "rdjson").out)["diagnostics"]
    assert found["location"]["range"] == {
        "start": {"line": 1, "column": 7},
        "end": {"line": 1, "column": 11},
    }


def test_names_and_source_are_never_workflow_commands(repo):
    repo.stage({"a,%:\n::error::b.py": "x = ) ##[error]c\n"})
    lines = repo.editgate("check", "--format", "github").out.splitlines()
    assert lines[0].startswith("::error file=a%2C%25%3A%0A%3A%3Aerror%3A%3Ab.py,line=1,col=5,")
    assert not [line for line in lines[1:] if line.lstrip().startswith("::") or "##[" in line]


def test_names_and_source_are_never_markdown(repo):
    from markdown_it import MarkdownIt

    repo.stage({"`<img>`[a](b).py": "x = ) ``` <script> ```\n", "<b>*c*.js": "1;" * 1_100_000})
    page = MarkdownIt().render(repo.editgate("check", "--format", "markdown").out)
    assert "&lt;script&gt;" in page
    assert not [tag for tag in ("<img", "<script", "<a ", "<b>", "<em>") if tag in page]


@pytest.mark.parametrize("format", FORMATS)
def test_escape_codes_and_direction_marks_stay_text(repo, format):
    repo.stage({"a\x1b[2J\u202e.py": "x = '\x1b]0;a\x07\u202e\x9b' )\n", "app.py": SOUND})
    done = repo.editgate("check", "--format", format)
    assert done.returncode == 1
    assert not set(done.out) & set("\x1b\x07\u202e\x9b")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("command", ["##[error]", "##vso[task.complete]", "##teamcity[a]"])
def test_no_text_of_the_tree_becomes_a_runner_s_command(format, command):
    report = report_on(
        {}, {f"{command}.py": f"x = 1  # {command}\n({command}\n", "a.js": f"x = 1 {command[:-1]}"}
    )
    assert command.partition("[")[0] + "[" not in render(format, report)
    assert len(report.errors) == 2
