"""Repeats an earlier order."""

from shop.cart import Cart


def reorder(items):
    cart = Cart()
    for item in items:
        cart.add(item)
    return cart
