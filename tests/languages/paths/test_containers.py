from tests.languages.paths.cases import without
from tests.support import report_on, table


@table(
    {
        "another stage": ("COPY --from=a a.txt /", "a.txt", []),
        "the destination": ("COPY kept.md a.txt", "a.txt", []),
        "a comment": ("# COPY a.txt /", "a.txt", []),
        "a wildcard may match nothing": ("COPY a.txt* /", "a.txt", []),
        "a variable": ("COPY $DIR/a.txt /", "a.txt", []),
        "a here-document": ("RUN <<EOF\nCOPY a.txt /\nEOF", "a.txt", []),
        "a spaced here-document": ("RUN cat <<- 'A' > b\nCOPY a.txt /\nA", "a.txt", []),
        "after a shift": ("RUN echo $((1 << 2))\nCOPY a.txt /", "a.txt", [3]),
        "a command in the image": ("RUN cat a.txt", "a.txt", []),
        "a trigger": ("ONBUILD COPY a.txt /", "a.txt", []),
        "a mount of a stage": ("RUN --mount=from=a,source=a.txt,target=/a ls", "a.txt", []),
        "a cache": ("RUN --mount=type=cache,source=a.txt,target=/a ls", "a.txt", []),
        "never there": ("COPY b/a.txt /", "a.txt", []),
        "build output": ("COPY dist /", "dist/a.txt", []),
        "flags": ("copy --chown=a:b --link ./a.txt /", "a.txt", [2]),
        "a list": ('ADD ["kept.md", "a b.txt", "/"]', "a b.txt", [2]),
        "continued": ("COPY kept.md \\\n# why\n  a.txt \\\n  /", "a.txt", [4]),
        "after a here-document": ("COPY <<-'A' /a\nb\n\tA\nCOPY a.txt /", "a.txt", [5]),
        "an emptied folder": ("COPY conf/ /", "conf/a.txt", [2]),
        "a wildcard's folder": ("COPY conf/*.txt /", "conf/a.txt", [2]),
        "a mount": ("RUN --mount=type=bind,source=a.txt,target=/a ls", "a.txt", [2]),
    }
)
def test_a_dockerfile(text, gone, expected):
    assert without("Dockerfile", f"FROM scratch\n{text}\n", gone) == expected


COMPOSE = "services:\n  a:\n    build: {context: api, dockerfile: ../docker/Dockerfile.dev}\n"


@table(
    {
        "another context has it": ("docker/a.txt", {"a.txt": ""}, {}, []),
        "now ignored": ("a.txt", {}, {".gitignore": "a.txt\n"}, []),
        "now from a template": ("a.txt", {}, {"a.txt.in": "y"}, []),
        "now made by a script": ("a.txt", {}, {"build.sh": "uv export -o a.txt\n"}, []),
        "now made by make": ("a.txt", {}, {"Makefile": "a.txt: b\n\tcp $< $@\n"}, []),
        "a new context": ("a.txt", {}, {"app/a.txt": "x\n", "b.sh": "docker build ./app\n"}, []),
        "moved": ("a.txt", {}, {"app/a.txt": "x\n"}, [1]),
        "beside it": ("docker/a.txt", {}, {}, [1]),
        "in the context that Compose gives": (
            "api/a.txt",
            {"compose.yml": COMPOSE, "api/b": ""},
            {},
            [1],
        ),
    }
)
def test_the_context(gone, others, after, expected):
    assert without("docker/Dockerfile.dev", "COPY a.txt /\n", gone, others, after) == expected


def test_another_escape_character():
    assert without("Containerfile", "# escape=`\nCOPY `\n a.txt /\n", "a.txt") == [3]


def test_a_dockerfile_that_moves_with_its_folder():
    files = {"Dockerfile": "FROM scratch\nCOPY a.txt /\n", "a.txt": "x\n"}
    before = {f"old/{name}": text for name, text in files.items()}
    after = dict.fromkeys(before) | {"new/Dockerfile": files["Dockerfile"]}
    assert [f.path for f in report_on(before, after).findings] == ["new/Dockerfile"]
    assert not report_on(before, after | {"new/a.txt": "x\n"}).findings


@table(
    {
        "optional": ("env_file: [{path: a.env, required: false}]", "a.env", []),
        "a mounted folder is made": ("volumes: [./data:/data]", "data/a", []),
        "a named volume": ("volumes: [data:/data]", "data", []),
        "inline": ("build: {context: ., dockerfile_inline: FROM a}", "Dockerfile", []),
        "another Dockerfile": ("build: {dockerfile: kept.md}", "Dockerfile", []),
        "extended": ("extends: b\n    build: .", "Dockerfile", []),
        "a command": ("command: cat a.env", "a.env", []),
        "the default Dockerfile": ("build: .", "Dockerfile", [3]),
        "a context": ("build: {context: ./api}", "api/Dockerfile", [3]),
        "a Dockerfile": ("build: {dockerfile: b/Dockerfile}", "b/Dockerfile", [3]),
        "env_file": ("env_file:\n      - kept.md\n      - path: a.env", "a.env", [5]),
        "extends": ("extends: {file: base.yml, service: b}", "base.yml", [3]),
        "a mounted file": ("volumes: ['./a.conf:/a.conf:ro']", "a.conf", [3]),
        "a long mount": ("volumes: [{type: bind, source: ./a.conf}]", "a.conf", [3]),
        "merged": ("<<: {env_file: a.env}", "a.env", [3]),
        "include": ("image: a\ninclude: [b.yml]", "b.yml", [4]),
        "a secret": ("image: a\nsecrets: {key: {file: ./key}}", "key", [4]),
    }
)
def test_compose(text, gone, expected):
    assert without("compose.yaml", f"services:\n  a:\n    {text}\n", gone) == expected


def test_an_override_may_leave_the_dockerfile_to_its_base():
    assert without("compose.dev.yml", "services: {a: {build: .}}\n", "Dockerfile") == []


def test_the_default_override_may_name_the_dockerfile():
    override = {"compose.override.yml": "services: {a: {build: {dockerfile: kept.md}}}\n"}
    assert without("compose.yml", "services: {a: {build: .}}\n", "Dockerfile", override) == []


WORKFLOW = ".github/workflows/a.yml"
ACTION = "{uses: docker/build-push-action@v6, with: {context: api, file: docker/Dockerfile}}"


@table(
    {
        "an action": (WORKFLOW, f"jobs: {{a: {{steps: [{ACTION}]}}}}"),
        "a step": (WORKFLOW, "jobs: {a: {steps: [run: docker build -f docker/Dockerfile api]}}"),
        "a script": ("package.json", '{"scripts": {"a": "docker build api -f docker/Dockerfile"}}'),
        "Compose in a sibling folder": (
            "ops/compose.yml",
            "services: {a: {build: {context: ../api, dockerfile: ../docker/Dockerfile}}}",
        ),
    }
)
def test_a_context_that_another_file_gives(path, text):
    copy, others = ("docker/Dockerfile", "COPY a.txt /\n"), {path: text, "api/b": ""}
    assert without(*copy, "a.txt", others | {"api/a.txt": ""}) == []
    assert without(*copy, "api/a.txt", others) == [1]


@table(
    {
        "include": ("compose.yml", "include: [{path: ops/compose.yml, project_directory: .}]"),
        "a flag": (
            "package.json",
            '{"scripts": {"a": "docker compose -f ops/compose.yml --project-directory . up"}}',
        ),
    }
)
def test_a_project_directory(path, text):
    compose = ("ops/compose.yml", "services: {a: {env_file: a.env}}\n")
    assert without(*compose, "ops/a.env", {path: text, "a.env": ""}) == []
    assert without(*compose, "a.env", {path: text}) == [1]
