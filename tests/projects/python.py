FILES = {
    "shop/__init__.py": """\
from shop.money import *
from . import stock as shelves
from .cart import Cart as Basket
""",
    "shop/money.py": """\
import enum
from dataclasses import dataclass

LIMIT = 3


class Coin(enum.Enum):
    CENT = 1
    EURO = 100


@dataclass
class Price:
    cents: int
    coin: Coin = Coin.CENT

    def doubled(self):
        return Price(self.cents * 2)


@dataclass
class Offer(Price):
    until: int = 0


def rounded(value, places=2):
    return round(value, places)


trimmed = rounded
""",
    "shop/stock.py": """\
class Shelf:
    def __init__(self, width):
        self.width = width

    def fill(self, count):
        return count * self.width

    def label(self):
        return "shelf"


class Crate:
    def __init__(self):
        self.weight = 0

    def label(self, prefix):
        return prefix


class Tall(Shelf):
    def top(self):
        return self.fill(1)


MAIN = Shelf(2)
""",
    "shop/cart.py": """\
from shop.money import Coin, Price, trimmed
from shop.stock import MAIN, Tall


class Cart(Tall):
    def __init__(self, owner):
        super().__init__(4)
        self.owner = owner
        self.spare = Tall(1)

    def total(self, price: Price):
        return trimmed(price.doubled().cents, places=1)

    def sign(self):
        return self.label() + self.spare.label()

    def coin(self):
        return Coin.EURO


def restock():
    return MAIN.fill(3)
""",
    "app/main.py": """\
import shop
from shop import Basket, Offer, rounded, shelves


def buy():
    basket = Basket("me")
    return basket.total(Offer(5, until=2)), basket.top()


def count():
    return shelves.Shelf(1).width + shop.LIMIT


def tidy():
    from shop.stock import Crate as Box

    class Big(Box):
        def name(self):
            return self.label("big")

    return Big().weight, rounded(1.5)
""",
    "app/report.py": """\
from shop import *


def show():
    return trimmed(LIMIT), Price(1).cents
""",
}
