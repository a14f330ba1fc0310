"""Follows each use to its declaration, before and after a change. Only `Missing` is reported."""
