from __future__ import annotations

import json
from collections.abc import Iterator

import yaml

from editgate.external.linters.spec import Config, Diagnostic, Linter
from editgate.external.linters.trust import Site
from editgate.system.processes import Output

# With these a configuration would write files, reach the network, or lint other files.
_UNSAFE = ("write_baseline", "check_for_updates", "cache_path", "included", "reporter")
_LINKS = ("parent_config", "child_config")


def _read(output: Output) -> Iterator[Diagnostic]:
    if "No lintable files found" in output.err:
        return
    for item in json.loads(output.out):
        yield Diagnostic(
            item["file"] or "",
            item["line"] or 1,
            item["character"] or 1,
            item["rule_id"],
            item["reason"],
        )


def _adapt(path: str, text: str, site: Site) -> Config:
    try:
        config = dict(yaml.safe_load(text) or {})
    except (yaml.YAMLError, TypeError, ValueError, RecursionError):
        return Config(text if site.trusted else "not: valid: YAML")
    outside = [
        key for key in _LINKS if ":" in str(config.get(key)) or str(config.get(key)).startswith("/")
    ]
    kept = {key: value for key, value in config.items() if key not in (*_UNSAFE, *outside)}
    return Config(yaml.safe_dump(kept), [str(kept[key]) for key in _LINKS if key in kept])


LINTER = Linter(
    "swiftlint",
    ("lint", "--quiet", "--no-cache", "--force-exclude", "--reporter", "json"),
    _read,
    configs=(".swiftlint.yml",),
    adapt=_adapt,
    version=("version",),
)
