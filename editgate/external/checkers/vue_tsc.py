"""vue-tsc, which is tsc with `.vue` files added, and takes the same options."""

from __future__ import annotations

import json
from copy import copy
from pathlib import Path

from editgate.external.checkers.spec import Tool, Workplace
from editgate.external.checkers.tsc.blind_spots import checker
from editgate.external.checkers.tsc.compiler import Dialect, compile_project
from editgate.external.checkers.tsc.output import Report
from editgate.external.linters.trust import NEEDS_TRUST
from editgate.languages.javascript.tsconfig import Configs
from editgate.system.processes import Failure

_REFUSED = "editgate refused a plugin"
# A plugin can be named by any configuration that is extended, or by a comment in any component.
# So Node itself is made to stop before it loads one, or any other code of the tree.
_GUARD = """
const Module = require("module"), path = require("path");
const { load, require: ask } = Module.prototype;
function refuse(file) {
  if (file.endsWith(".json")) return;
  require("fs").writeSync(1, REFUSED + "\\n");
  process.exit(70);
}
Module.prototype.require = function (name) {
  if (path.isAbsolute(name) && /@vue.language-core/.test(this.filename)) refuse(name);
  return ask.call(this, name);
};
Module.prototype.load = function (file) {
  if (file.startsWith(TREE + path.sep)) refuse(file);
  return load.call(this, file);
};
"""


def _compile(place: Workplace, tool: Tool, configs: Configs, path: str) -> tuple[Report, bool]:
    try:
        return compile_project(_guarded(place), tool, configs, path)
    except Failure as failure:
        if _REFUSED in str(failure):
            raise Failure(f"has plugins, which run {NEEDS_TRUST}") from None
        raise


def _guarded(place: Workplace) -> Workplace:
    if place.site.trusted:
        return place
    guard = Path(place.scratch, "guard.cjs")
    names = f"const REFUSED = {json.dumps(_REFUSED)}, TREE = {json.dumps(place.folder)};"
    guard.write_text(names + _GUARD, encoding="ascii")
    site = copy(place.site)
    options = f"--require {json.dumps(str(guard), ensure_ascii=False)}"
    site.environment = site.environment | {
        "NODE_OPTIONS": f"{site.environment.get('NODE_OPTIONS', '')} {options}"
    }
    return place._replace(site=site)


CHECKER = checker(Dialect("vue-tsc", _compile))
