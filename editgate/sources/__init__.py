"""Every way to obtain a `Change`."""
