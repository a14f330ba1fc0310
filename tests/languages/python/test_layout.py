"""Source folders that a manifest names, and projects that are installed together."""

from tests.support import findings, table

SHOP = {
    "server/shop/__init__.py": "",
    "server/shop/cart.py": "def total(): ...\n",
    "tests/test_cart.py": "from shop.cart import total\n",
}
RENAMED = {"server/shop/cart.py": "def sum_up(): ...\n"}


def tool(setting):
    return {"pyproject.toml": f"[tool]\n{setting}\n"}


@table(
    {
        "setuptools": (tool("setuptools.package-dir = {'' = 'server'}"),),
        "setuptools, by package": (tool("setuptools.package-dir.shop = 'server/shop'"),),
        "setuptools' search": (tool("setuptools.packages.find.where = ['./server/']"),),
        "setup.cfg": ({"setup.cfg": "[options]\npackage_dir =\n    = server\n"},),
        "setup.py": ({"setup.py": "setup(package_dir={'': 'server'})\n"},),
        "Hatch": (tool("hatch.build.targets.wheel.packages = ['server/shop/']"),),
        "Hatch's sources": (tool("hatch.build.sources = ['server']"),),
        "hatch.toml": ({"hatch.toml": "[build.targets.wheel.sources]\nserver = ''\n"},),
        "Poetry": (tool("poetry.packages = [{include = 'shop', from = 'server'}]"),),
        "PDM": (tool("pdm.build.package-dir = 'server'"),),
        "maturin": (tool("maturin.python-source = 'server'"),),
        "uv": (tool("uv.build-backend.module-root = 'server'"),),
        "pytest": (tool("pytest.pythonpath = ['server']"),),
        "a uv member": (tool("uv.workspace.members = ['s*']") | {"server/pyproject.toml": ""},),
        "a path": (tool("uv.sources.shop.path = 'server'") | {"server/pyproject.toml": ""},),
    }
)
def test_a_folder_that_a_manifest_names(manifest):
    assert findings(SHOP | manifest, RENAMED) == ["broken-import tests/test_cart.py:1"]


@table(
    {
        "none is named": (tool(""),),
        "under another name": (tool("setuptools.package-dir.store = 'server/shop'"),),
        "with a new prefix": (tool("hatch.build.sources.server = 'acme'"),),
        "outside the tree": (tool("maturin.python-source = '../server'"),),
        "of the wrong type": (tool("poetry.packages = 1\nsetuptools.package-dir.a = 1"),),
        "computed": ({"setup.py": "setup(package_dir=places())\n"},),
        "an excluded member": (
            tool("uv.workspace = {members = ['*'], exclude = ['server']}")
            | {"server/pyproject.toml": ""},
        ),
    }
)
def test_any_other_is_not_searched(manifest):
    assert findings(SHOP | manifest, RENAMED) == []
