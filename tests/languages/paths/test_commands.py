import json

from tests.languages.paths.cases import without
from tests.support import table

QUIET = {
    "prose": "echo node tools/a.js",
    "removed": "rm tools/a.js",
    "an output": "esbuild b.ts --outfile=tools/a.js && node tools/a.js",
    "redirected": "echo 1 > tools/a.js; node tools/a.js",
    "copied": "cp b/a.js tools && node tools/a.js",
    "given to an unknown program": "generate tools/a.js && node tools/a.js",
    "tested": "test -f tools/a.js && node tools/a.js",
    "tested in brackets": "if [ -f tools/a.js ]; then node tools/a.js; fi",
    "a condition": "if node tools/a.js; then echo; fi",
    "may fail": "node tools/a.js || true",
    "negated": "! node tools/a.js",
    "errors are off": "set +e; node tools/a.js",
    "a variable": "node $DIR/tools/a.js",
    "another folder": "cd b && node tools/a.js",
    "an unknown folder": "cd $DIR && node tools/a.js",
    "a folder that a branch chose": "if true; then cd b; fi; node tools/a.js",
    "a tool's own folder": "vite --root b --config tools/a.js",
    "the script's argument": "node b.js tools/a.js",
    "inline code": "node -e 1 tools/a.js",
    "an option's value": "eslint --ignore-pattern tools/a.js .",
    "one of several tests": "mocha tools/a.js b.js",
    "inside a container": "docker run image cut -f tools/a.js",
    "another branch": "git checkout pages && node tools/a.js",
    "unpacked": "tar xf b.tar && node tools/a.js",
    "follow, not file": "docker compose -f b.yml logs -f tools/a.js",
    "force, not file": "docker rm -f tools/a.js",
    "in a remote context": "docker build -f tools/a.js https://example.com/a.git",
    "ignored by a watcher": "nodemon --ignore tools/a.js",
    "an unknown option's value": "node --new-option tools/a.js b.js",
    "compiled from its namesake": "coffee -c tools/a.coffee && node tools/a.js",
    "does not parse": "node tools/a.js '",
}
LOUD = {
    "run": "node --no-warnings tools/a.js --all",
    "without its extension": "node tools/a",
    "or gives up": "node tools/a.js || exit 1",
    "after a script named as its folder": "npm run tools && node tools/a.js",
    "directly": "./tools/a.js",
    "quoted": 'node "tools/a.js"',
    "wrapped": "A=1 cross-env B=2 npx -y tsx watch tools/a.js",
    "after another": "echo tools/a.js && eslint . && node tools/a.js | cat",
    "in its folder": "cd tools && node a.js",
    "after a subshell": "(cd b && ls) && node tools/a.js",
    "preloaded": "node -r dotenv/config -r ./tools/a.js b.js",
    "a shell": "bash -e tools/a.js",
    "a configuration": "webpack --config=tools/a.js",
    "requirements": "python3 -m pip install -r tools/a.js",
    "a test": "uv run pytest -q tools/a.js::test_a",
    "copied from": "cp -r tools/a.js b",
    "after an option's value": "nodemon --ignore tmp/ tools/a.js",
    "after an unknown option's value": "node --title shop tools/a.js",
    "a Compose file": "docker compose -p a -f tools/a.js logs -f api",
    "a Dockerfile": "docker buildx build -t a -f tools/a.js .",
    "linted by its path": "pylint tools/a.js",
    "no compiler's output": "make && ./tools/a.js",
    "as input": "psql < tools/a.js",
}


@table({name: (text, [2] * (name in LOUD)) for name, text in (QUIET | LOUD).items()})
def test_a_script(command, expected):
    text = f'{{"scripts":\n{{"a": {json.dumps(command)}}}}}\n'
    assert without("package.json", text, "tools/a.js", {"tools/b": ""}) == expected


@table(
    {
        "a folder with an index": ({"x/index.js": "1;\n"}, []),
        "compiled now": ({"x.ts": "1;\n"}, []),
        "gone": ({}, [1]),
    }
)
def test_what_node_resolves(after, expected):
    for command in ("node x", "node x.js")[: 1 + ("x/index.js" not in after)]:
        text = json.dumps({"scripts": {"a": command}})
        assert without("package.json", text, "x.js", after=after) == expected


BUILD = "- uses: docker/build-push-action@v6\n  with: "
CHECKOUT = "- uses: actions/checkout@v4\n  with: "


@table(
    {
        "another ref": (CHECKOUT + "{ref: pages}\n- run: ./ci/a.sh", []),
        "another repository": (CHECKOUT + "{repository: a/b, path: ci}\n- run: ./ci/a.sh", []),
        "beside the checkout": (CHECKOUT + "{path: own}\n- run: ./ci/a.sh", []),
        "downloaded": ("- uses: actions/download-artifact@v4\n- run: ./ci/a.sh", []),
        "cached": ("- {uses: actions/cache@v4, with: {path: ci}}\n- run: ./ci/a.sh", []),
        "made earlier": ("- run: curl -o ci/a.sh $URL\n- run: sh ci/a.sh", []),
        "may fail": ("- {run: ./ci/a.sh, continue-on-error: true}", []),
        "only if it is there": ("- {run: ./ci/a.sh, if: hashFiles('ci/a.sh')}", []),
        "another language": ("- {run: ci/a.sh, shell: python}", []),
        "another folder": ("- {run: ./ci/a.sh, working-directory: b}", []),
        "an expression": ("- run: sh ${{ matrix.a }}/ci/a.sh", []),
        "a version beside its file": (
            "- {uses: actions/setup-go@v5, with: {go-version: 1, go-version-file: ci/a.sh}}",
            [],
        ),
        "a git context": (BUILD + "{context: '{{defaultContext}}:b', file: ci/a.sh}", []),
        "in a git context": (BUILD + "{context: '{{defaultContext}}:ci', file: a.sh}", [5]),
        "beside a local context": (BUILD + "{context: b, file: ci/a.sh}", [5]),
        "in parallel": ("- parallel:\n  - run: ls\n  - run: ci/a.sh", [6]),
        "a block": ("- run: |\n    echo ci/a.sh ${{ a.b }}\n    sh ci/a.sh", [6]),
        "its folder": ("- run: sh a.sh\n  working-directory: ci", [4]),
        "cd lasts for one step": ("- run: cd ci\n- run: ./ci/a.sh", [5]),
        "in the checkout": (CHECKOUT + "{path: own}\n- run: own/ci/a.sh", [6]),
        "beside another": (CHECKOUT + "{repository: a/b, path: b}\n- run: ci/a.sh", [6]),
        "a version file": (
            "- {uses: actions/setup-node@v4, with: {node-version-file: ci/a.sh}}",
            [4],
        ),
    }
)
def test_a_workflow(steps, expected):
    text = "jobs:\n a:\n  steps:\n" + "".join(f"  {line}\n" for line in steps.split("\n"))
    assert without(".github/workflows/ci.yml", text, "ci/a.sh", {"ci/b": ""}) == expected


@table(
    {
        "a module's name": ("ls", "pylint shop", "shop/a.py", {}, []),
        "locked": ("pip-compile", "pip install -r requirements.txt", "requirements.txt", {}, []),
        "another lock": ("pip-compile a.in", "pip install -r b.txt", "b.txt", {}, [4]),
        "built": ("go build .", "./shop", "shop", {}, []),
        "only vetted": ("go vet .", "./shop", "shop", {}, [4]),
        "a script spells it": ("python g.py", "cat a.md", "a.md", {"g.py": "open('a.md')"}, []),
        "a script does not": ("python g.py", "cat a.md", "a.md", {"g.py": "open('b.md')"}, [4]),
        "make writes it": ("make", "cat a.md", "a.md", {"Makefile": "a.md:\n\tgen\n"}, []),
        "make reads it": ("make", "cat a.md", "a.md", {"Makefile": "b:\n\tcat a.md\n"}, [4]),
    }
)
def test_an_earlier_step(first, second, gone, others, expected):
    text = f"jobs:\n a:\n  steps: [run: {first},\n    run: {second}]\n"
    assert without(".github/workflows/ci.yml", text, gone, others) == expected


COMPOSITE = "runs: {using: composite, steps: [{run: ./a.sh, shell: bash}]}\n"


@table(
    {
        "a published action": ("action.yml", COMPOSITE, "a.sh", []),
        "a local action": (".github/actions/a/action.yml", COMPOSITE, "a.sh", [1]),
        "an action's code": ("a/action.yml", "runs: {main: a.js}\n", "a/a.js", [1]),
        "uses an action": (
            ".github/workflows/a.yml",
            "jobs: {a: {steps: [uses: ./b]}}\n",
            "b/action.yaml",
            [1],
        ),
        "uses an action of this commit": (
            ".github/workflows/a.yml",
            "jobs: {a: {steps: [uses: actions/download-artifact@v4, uses: $/b]}}\n",
            "b/action.yaml",
            [1],
        ),
        "uses a workflow": (
            ".github/workflows/a.yml",
            "jobs: {a: {uses: ./.github/workflows/b.yml}}\n",
            ".github/workflows/b.yml",
            [1],
        ),
    }
)
def test_actions(path, text, gone, expected):
    assert without(path, text, gone) == expected
