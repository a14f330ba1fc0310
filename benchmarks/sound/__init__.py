"""A standing check that much-used code, written by others, is not blocked."""
