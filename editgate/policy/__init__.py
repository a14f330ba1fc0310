"""Decides which findings count: settings, silencing, and one finding for each cause."""
