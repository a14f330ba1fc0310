"""Reasons not to report a name or member that resolution finds missing. These may search the tree."""
