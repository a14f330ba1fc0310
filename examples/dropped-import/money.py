"""Prices, in cents."""

from decimal import Decimal
from math import fsum


def price(cents):
    return Decimal(cents) / 100


def total(amounts):
    return Decimal(fsum(amounts))
