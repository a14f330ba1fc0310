"""A small HTTP client."""

from urllib.parse import (
    urlencode,
    urljoin,
)


def address(base, path, query):
    return f"{urljoin(base, path)}?{urlencode(query)}"
