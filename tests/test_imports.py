"""What the layers contract cannot see: circles within a layer, and imports by computed name."""

from graphlib import TopologicalSorter

import grimp
import pytest

from editgate import ecosystems, languages, reports
from editgate.cli import group
from editgate.external import checkers, linters
from editgate.policy.settings import CHECKERS, LINTERS

# Each of these modules imports a row of its table only when the row is asked for.
TABLES = {
    "languages": [f"languages.{row.place.partition(':')[0]}" for row in languages.TABLE.values()],
    "ecosystems": [f"ecosystems.{row.partition(':')[0]}" for row in ecosystems.TABLE.values()],
    "external.linters": [f"external.linters.{name}" for name in LINTERS],
    "external.checkers": [f"external.checkers.{name.replace('-', '_')}" for name in CHECKERS],
    "reports": [f"reports.{name}" for name in reports.FORMATS],
    "cli.group": [f"cli.{module}" for module in group._COMMANDS.values()],
}


def test_no_import_leads_in_a_circle():
    """Imports inside functions, and those for annotations, count too."""
    graph = grimp.build_graph("editgate", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    for table, rows in TABLES.items():
        imports[f"editgate.{table}"] |= {f"editgate.{row}" for row in rows}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


@pytest.mark.parametrize(
    ("package", "names"), [(languages, languages.TABLE), (linters, LINTERS), (checkers, CHECKERS)]
)
def test_each_row_leads_to_what_it_names(package, names):
    assert [package.named(name).name for name in names] == list(names)
