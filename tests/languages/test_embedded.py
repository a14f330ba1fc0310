"""Scripts in pages and workflows, the tags of templates, and XML."""

import pytest

from editgate.languages.markup.html_tags import elements
from tests.support import in_file, report_on, table

PAGE, FLOW, PROJECT = "templates/a.html", ".github/workflows/a.yml", "a.csproj"
SOUND = {
    PAGE: """{% extends "base.html" %}
{% block body %}{# {% if #}
{%- for row in rows -%}<div>{{ row }}{% endfor %}
<script>first();</script>
<script>
  const rows = {{ rows | tojson }};
  async function load() {
    {% if fresh %}clear();{% else %}keep();{% endif %}
    await fetch("{% url 'rows' %}", { method: `${verb}` });
  }
</script>
{% endblock %}
""",
    FLOW: """on: push
jobs:
  a:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - run: echo "one"
      - run: |
          ls
          if test -f ${{ env.FILE }}; then
            echo $(date)
          fi
      - shell: python
        run: |
          print(unknown)
""",
    "action.yml": "runs:\n  using: composite\n  steps:\n    - shell: bash\n      run: (ls)\n",
    PROJECT: '<Project>\n  <Group>\n    <Item Name="a &amp; b" />\n  </Group>\n</Project>\n',
}


@pytest.mark.parametrize("path", SOUND)
def test_a_sound_file_is_checked(path):
    report = report_on({}, {path: SOUND[path]})
    assert (report.findings, report.files[0].status) == ((), "checked")


@table(
    {
        "a script's bracket": (PAGE, "` });", "` };", "unbalanced-delimiter:9"),
        "the first script": (PAGE, "first()", "first(", "unbalanced-delimiter:4"),
        "a lost async": (PAGE, "async ", "", "syntax-error:9"),
        "other syntax among the same tags": (PAGE, "const rows =", "const =", "syntax-error:6"),
        "a lost endblock": (PAGE, "{% endblock %}", "", "syntax-error:2"),
        "a lost endfor": (PAGE, "{% endfor %}", "", "syntax-error:3"),
        "a lost for": (PAGE, "{%- for row in rows -%}", "", "syntax-error:3"),
        "a tag's lost brace": (PAGE, "endfor %}", "endfor }", "syntax-error:3"),
        "a step's quote": (FLOW, '"one"', '"one', "syntax-error:9"),
        "a step's bracket": (FLOW, "(date)", "(date", "unbalanced-delimiter:13"),
        "a step's fi": (FLOW, "          fi\n", "", "syntax-error:13"),
        "a step in Python": (FLOW, "(unknown)", "(unknown", "unbalanced-delimiter:17"),
        "an action's step": ("action.yml", "(ls)", "(ls", "unbalanced-delimiter:5"),
        "a lost end tag": (PROJECT, "  </Group>\n", "", "syntax-error:4"),
        "an emptied project": (PROJECT, SOUND[PROJECT], "", "syntax-error:1"),
        "a bare ampersand": (PROJECT, "&amp;", "&", "syntax-error:3"),
        "an entity of HTML": (PROJECT, "&amp;", "&nbsp;", "syntax-error:3"),
    }
)
def test_a_slip_is_found_in_its_place(path, old, new, expected):
    after = SOUND[path].replace(old, new)
    assert in_file(path, SOUND[path], after) == [expected]
    assert in_file(path, after, after + "\n") == []


def _job(runner, step):
    return f"on: push\njobs:\n  a:\n    runs-on: {runner}\n    steps:\n      - {step}\n"


@table(
    {
        "an open div": (PAGE, "<div><p>a</span>\n<pre>\n```js\n</pre>\n"),
        "a project's own tags": (PAGE, "{% card %}{% icon %}{% endcard %}{% card %}"),
        "quoted tags": (PAGE, "{% raw %}{% if %}{% endraw %}{{ '{% if a %}' }}"),
        "a named verbatim": (PAGE, "{% verbatim a %}{% endverbatim %}{% endverbatim a %}"),
        "a comment": (PAGE, "{% comment 'a' %}{% if %}<script>(</script>{% endcomment %}"),
        "both forms of set": (PAGE, "{% set a = 1 %}{% set b %}x{% endset %}{% trans 'a' %}"),
        "CSS like a comment": (PAGE, "a{#b{}}\n{% if a %}\n{# c #}{% endif %}"),
        "Twig": (PAGE, "{% block title a.b %}{%~ if a ~%}{% elseif b %}{% endif %}"),
        "Liquid": (PAGE, "{% liquid\n if a\n endif %}{% case a %}{% when 1 %}{% endcase %}"),
        "Nunjucks": (PAGE, "{% asyncEach a in b %}{% ifAsync a %}{% endif %}{% endeach %}"),
        "Tornado": (PAGE, "{% if a %}{% raw b %}{% end %}"),
        "a JavaScript template": (PAGE, "{% if (a) { %}b{% } %}"),
        "a page about tags": ("docs/a.html", "<code>{% if a %}{{ b }}</code>"),
        "Go": (PAGE, "<script>{{if .A}}f({ {{else}}g({ {{end}} });</script>"),
        "Handlebars": (PAGE, "<script>{{#if a}}f({{/if}} a = {{{b}}};</script>"),
        "an unescaped value": (PAGE, "<script>a = {{{b}}};</script>"),
        "ERB": ("a.html", "<script>a = <%= b %>;</script>"),
        "Thymeleaf": ("a.html", "<script>a = [[${b}]];</script>"),
        "a bundler's slot": ("a.html", "<script>a = %VITE_A%;</script>"),
        "a format string": ("a.html", "<script>if (a) {{ if (b) {{ c({d}); }} }}</script>"),
        "opposite tests": (
            PAGE,
            "<script>{% if a %}f({% endif %}{% if b %}g({% endif %})</script>",
        ),
        "a tag that writes code": (PAGE, "<script>a = { b: 1 {{ more }} }; c {{ op }} d</script>"),
        "two start tags": (PAGE, "{% if a %}<script>f({% else %}<script>g({% endif %})</script>"),
        "a script in a comment": ("a.html", "<!-- <script>(</script> -->"),
        "data": ("a.html", '<script type="text/x-tmpl">(</script><script src=a>(</script>'),
        "Windows": (FLOW, _job("windows-latest", "run: if (a) { b }")),
        "an unknown runner": (FLOW, _job("${{ inputs.os }}", "run: if (a) { b }")),
        "another shell": (FLOW, _job("ubuntu-latest", "{ shell: pwsh, run: 'if (a) { b }' }")),
        "an operator": (FLOW, _job("ubuntu-latest", "run: test && [[ a ${{ env.OP }} b ]]")),
        "a DTD's entity": ("a.xml", "<a>&nbsp;</a>"),
        "entities are not expanded": ("a.xml", '<!DOCTYPE a [<!ENTITY b "&b;">]><a c="&b;"/>'),
        "a template of XML": ("a.xml", "{% if a %}<a>{% else %}<a b='c'>{% endif %}</a>"),
        "an old property list": ("a.plist", "{ a = 1; }"),
    }
)
def test_what_only_looks_broken_passes(path, text):
    assert in_file(path, None, text) == []


def test_a_new_script_with_tags_is_blocked_for_a_bracket_that_no_branch_supplies():
    text = "<script>\n{% if a %}f();{% endif %}\ng({{ b }};\n</script>\n"
    assert in_file(PAGE, None, text) == ["unbalanced-delimiter:3"]


def test_new_xml_that_may_be_a_fragment_only_warns():
    assert in_file("a.xml", None, "<a/>\n<b/>\n") == ["syntax-error?:2"]
    assert in_file("a.xml", None, '<?xml version="1.0"?>\n<!-- Ours -->\n') == ["syntax-error?:2"]
    assert in_file("a.xml", "<a/>\n", "<a/>\n<b/>\n") == ["syntax-error:2"]


def test_an_attribute_knows_its_place_and_may_hold_a_tag():
    text = """<IMG {% if a > 1 %}hidden{% endif %} Src="{% static "a.png" %}">"""
    (image,) = elements(text)
    assert image.attributes["src"] == ('{% static "a.png" %}', text.index("{% static"))
