"""Small sound projects whose files lean on each other in many ways, and seeded damage to them."""

import re

from tests.projects import csharp, go, java, kotlin, php, python, rust, typescript

PROJECTS = {
    "csharp": csharp.FILES,
    "go": go.FILES,
    "java": java.FILES,
    "kotlin": kotlin.FILES,
    "php": php.FILES,
    "python": python.FILES,
    "rust": rust.FILES,
    "typescript": typescript.FILES,
}
_KEYWORDS = """and as class const def else enum export extends false fn for from func function if impl
import in interface let match mod new package pass private pub public return self static struct
super this trait true type use var void with""".split()


def _indented_like(line, other):
    return f"{line[: len(line) - len(line.lstrip())]}{other.strip()}\n"


def damaged(pick, files):
    """What one slip changes, with None for a file that is gone."""
    path = pick.choice(sorted(files))
    text = files[path]
    lines = text.splitlines(keepends=True)
    at = pick.randrange(len(lines))
    names = [m for m in re.finditer(r"[A-Za-z_]\w*", text) if m[0] not in _KEYWORDS]
    name = pick.choice(names)
    others = [m[0] for m in re.finditer(r"\w+", "".join(files.values())) if m[0] not in _KEYWORDS]
    alike = [other for other in others if other[0].isupper() == name[0][0].isupper()]
    closers = [m.start() for m in re.finditer(r"\)", text)] or [len(text)]
    closer = pick.choice(closers)
    extra = pick.choice([", extra", ", extra: number", ", extra int", ", int extra", ", 1"])
    everywhere = [line for other in files.values() for line in other.splitlines() if line]
    blocks = [f"{block}\n" for other in files.values() for block in other.split("\n\n")]
    slips = [
        text[: name.start()] + pick.choice(alike) + text[name.end() :],
        text[: name.start()] + pick.choice(alike) + text[name.end() :],
        text[: name.end()] + "2" + text[name.end() :],
        re.sub(rf"\b{name[0]}\b", f"{name[0]}2", text),
        "".join(lines[:at] + lines[at + pick.randint(1, 3) :]),
        text[:closer] + extra[2 * (text[closer - 1] == "(") :] + text[closer:],
        re.sub(r"(?:, [^(),]*|(?<=\()[^(),]*)$", "", text[:closer]) + text[closer:],
        "".join([*lines[:at], _indented_like(lines[at], pick.choice(everywhere)), *lines[at:]]),
        "".join(
            [*lines[:at], _indented_like(lines[at], pick.choice(everywhere)), *lines[at + 1 :]]
        ),
        "".join([*lines[:at], pick.choice(blocks), *lines[at:]]),
    ]
    if pick.random() < 0.06:
        return {path: None, **pick.choice([{}, {path.replace("/", "/moved/", 1): text}])}
    return {path: pick.choice(slips)}
