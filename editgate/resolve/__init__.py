"""Follows each use of a name to its declaration, before and after a change.

A use is reported only if its name is surely missing or its call surely does not fit, and it did not
fail before. Whatever cannot be followed is `Unknown`, and is never reported.
"""
