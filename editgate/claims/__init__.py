"""Statements about code, each tied to a fingerprint of the code that it rests on."""
