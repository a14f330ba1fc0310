"""The table of languages. A language's module is imported only when one of its files changes.

Each language that is indexed is a package with the same files: `syntax` describes its grammar,
`indexer` reads one file, `imports` says what an import means, `project` answers the resolver's
questions, `suppressions` rules out false alarms, and `tests` finds its tests.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib import import_module
from posixpath import basename, splitext
from typing import Literal

from editgate.languages.spec import Language
from editgate.languages.stored import is_stand_in
from editgate.model.source import Source
from editgate.records import NamedTuple


class Row(NamedTuple):
    place: str
    """`module` or `module:NAME`, where the `Language` is found. NAME defaults to LANGUAGE."""
    files: str
    """The suffixes and whole file names that belong to the language."""
    interpreters: str = ""
    manifests: str = ""
    """Names of the files that say where imports lead. `*` stands for any text."""
    encoding: Literal["", "narrow", "declared", "utf-8"] = ""
    """What it reads: anything, anything but UTF-16 and 32, UTF-8 or what a comment names, or UTF-8."""
    imports_anything: bool = False
    """Whether its code may import a file of any type, such as a style sheet."""
    family: str = ""
    """The language whose imports and manifests it shares."""

    def has_manifest(self, path: str) -> bool:
        return path.endswith(MANIFEST_ENDINGS) and any(
            _matches(pattern, path) for pattern in self.manifests.split()
        )


def _matches(pattern: str, path: str) -> bool:
    """Without `fnmatch`, which would compile each pattern on every run."""
    name = "/".join(path.split("/")[-1 - pattern.count("/") :])
    start, star, rest = pattern.partition("*")
    middle, _, end = rest.rpartition("*")
    return (
        name.startswith(start) and name.endswith(end) and middle in name if star else name == start
    )


TABLE = {
    "python": Row(
        "python",
        ".py .pyi .pyw SConstruct SConscript",
        "python pypy uv",
        """pyproject.toml setup.py setup.cfg Pipfile tox.ini hatch.toml *requirements*.txt
        *requirements*.in requirements/*.txt requirements/*.in Pipfile.lock pdm.lock poetry.lock
        uv.lock""",
        encoding="declared",
    ),
    "notebook": Row("notebook", ".ipynb", family="python"),
    "javascript": Row(
        "javascript",
        ".js .jsx .mjs .cjs",
        "node",
        "package.json tsconfig*.json jsconfig*.json pnpm-workspace.yaml"
        " package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock",
        imports_anything=True,
        encoding="narrow",
    ),
    "typescript": Row("javascript:TYPESCRIPT", ".ts .mts .cts", family="javascript"),
    "tsx": Row("javascript:TSX", ".tsx", family="javascript"),
    "vue": Row("components:VUE", ".vue", family="javascript"),
    "svelte": Row("components:SVELTE", ".svelte", family="javascript"),
    "go": Row("go", ".go", manifests="go.mod go.work go.sum vendor/modules.txt", encoding="utf-8"),
    "gomod": Row("go.modfile", "go.mod go.work"),
    "rust": Row("rust", ".rs", manifests="Cargo.toml Cargo.lock", encoding="utf-8"),
    "zig": Row("zig", ".zig", encoding="utf-8"),
    "ruby": Row(
        "ruby", ".rb .rake .gemspec .ru Gemfile Rakefile Vagrantfile", "ruby", encoding="narrow"
    ),
    "php": Row("php", ".php .phtml", "php", "composer.json", encoding="narrow"),
    "c": Row("c", ".c .h"),
    "cpp": Row("c:CPP", ".cc .cpp .cxx .hh .hpp .hxx"),
    "java": Row("java", ".java", manifests="pom.xml build.gradle build.gradle.kts"),
    "csharp": Row("csharp", ".cs", manifests="*.csproj"),
    "kotlin": Row("kotlin", ".kt .kts", manifests="pom.xml build.gradle build.gradle.kts"),
    "swift": Row("swift", ".swift"),
    "dart": Row("dart", ".dart"),
    "shell": Row("shell", ".sh .bash", "sh bash dash ash", encoding="narrow"),
    "css": Row("css", ".css"),
    "html": Row("markup.html", ".html .htm"),
    "jinja": Row("markup.html:JINJA", ".j2 .jinja .jinja2"),
    "xml": Row(
        "markup.xml",
        ".xml .xsd .xsl .xslt .svg .plist .xaml .axaml .resx .nuspec .slnx .props .targets"
        " .csproj .fsproj .vbproj .vcxproj .storyboard .xib",
    ),
    "json": Row("json", ".json .jsonc .webmanifest composer.lock Pipfile.lock"),
    "yaml": Row("yaml", ".yaml .yml"),
    "toml": Row("toml", ".toml Cargo.lock Pipfile poetry.lock uv.lock", encoding="utf-8"),
}
MANIFEST_ENDINGS = tuple(
    pattern.rpartition("*")[2] for row in TABLE.values() for pattern in row.manifests.split()
)
_BY_FILE = {key: name for name, row in TABLE.items() for key in row.files.split()}
_BY_INTERPRETER = {key: name for name, row in TABLE.items() for key in row.interpreters.split()}


@cache
def named(name: str) -> Language:
    module, _, attribute = TABLE[name].place.partition(":")
    language: Language = getattr(import_module(f"{__name__}.{module}"), attribute or "LANGUAGE")
    return language


@lru_cache(maxsize=1024)
def name_for_path(path: str) -> str | None:
    file = basename(path)
    return _BY_FILE.get(file) or _BY_FILE.get(splitext(file)[1])


def family_for_path(path: str) -> str | None:
    """The language whose manifests say where this file's imports lead."""
    name = name_for_path(path)
    family = name and (TABLE[name].family or name)
    return family if family and TABLE[family].manifests else None


def language_of(source: Source) -> Language | None:
    """By the file's name, or by its `#!` line where the name does not settle it."""
    name = name_for_path(source.path)
    undecided = name == "shell" or (name is None and "." not in basename(source.path))
    if undecided and (program := _interpreter(source)):
        name = _BY_INTERPRETER.get(program)
    language = named(name) if name else None
    if is_stand_in(source) or (
        language and language.foreign and re.match(language.foreign, source.text)
    ):
        return None
    return language


def _interpreter(source: Source) -> str | None:
    if not source.data.removeprefix(b"\xef\xbb\xbf").startswith(b"#!"):
        return None
    words = (basename(word) for word in source.line(1)[2:].split())
    program = next((w for w in words if w != "env" and w[:1] != "-" and "=" not in w), "")
    return re.sub(r"[\d.]+$", "", program)
