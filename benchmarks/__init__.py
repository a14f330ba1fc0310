"""Measurements of speed and of accuracy. None of this ships in the wheel."""
