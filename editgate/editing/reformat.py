"""Formats edited files, and tells their author what the text now is."""

from __future__ import annotations

from editgate import languages, limits
from editgate.errors import Unverifiable
from editgate.external import linters
from editgate.external.linters import stage
from editgate.external.linters.trust import Site
from editgate.model.change import Change
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree
from editgate.patches.applier import Applied
from editgate.patches.document import Document
from editgate.patches.nearest import numbered
from editgate.sources.origin import Origin
from editgate.system.processes import Failure, Processes
from editgate.system.programs import scratch_folder

ECHO_LINES = 80
_SECONDS = 30


def reformat(applied: Applied, change: Change, origin: Origin) -> tuple[Applied, str, list[str]]:
    site, private = Site(origin, change), change.private()
    files, echoes, notes = [], [], []
    for path, before, after in applied.files:
        formatted = after
        if after and after != before:
            try:
                formatted = _format(path, after, change.after, site)
            except (Failure, Unverifiable) as failure:
                notes.append(f"{path} was not formatted" + f": {failure}" * (path not in private))
        if formatted and formatted != after:
            echoes.append(_echo(path, Document.of(formatted, path).lines, path in private))
        files.append((path, before, formatted))
    return applied._replace(files=files), "\n".join(echoes), notes


def _echo(path: str, lines: list[str], is_private: bool) -> str:
    if is_private or len(lines) > ECHO_LINES:
        return f"The formatter changed {path}; re-read it before the next edit."
    return f"The formatter changed {path}. It now reads:\n{numbered(lines, width=None)}"


def _format(path: str, data: bytes, tree: Tree, site: Site) -> bytes:
    language = languages.language_of(Source(path, Entry(data)))
    tool = linters.for_language(language and language.name)
    if tool is None or not tool.format:
        return data
    document = Document.of(data, path)
    arguments = (word.replace("{}", f"./{path}") for word in tool.format)
    try:
        program = tool.find(site)
        if program is None:
            raise Failure("is not on PATH")
        with scratch_folder() as folder:
            stage.lay_out(tool, folder, stage.surroundings(tool, tree, [path], site).files, site)
            output = Processes().run(
                site.command([program, *arguments]),
                cwd=folder,
                env=site.environment,
                stdin=document.text.encode(errors="surrogateescape"),
                seconds=_SECONDS,
                limit=limits.FILE_BYTES,
            )
        if output.status or (document.text.strip() and not output.stdout):
            raise output._replace(stdout=b"").failure()
    except Failure as failure:
        raise Failure(f"{tool.name} {failure}") from None
    text = document.with_own_endings(output.stdout.decode(errors="surrogateescape"))
    return document.saved(text, path)
