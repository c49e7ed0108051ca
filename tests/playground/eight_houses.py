"""Eight houses, and a session that is open on them."""

import numpy as np

from playground.opening import open_file
from playground.session import Session
from playground.sources import File

SIZE = np.array([850.0, 1100, 1300, 1500, 1750, 2000, 2300, 2900])
AGE = np.array([40.0, 62, 18, 45, 30, 8, 35, 12])
PRICE = np.array([182.0, 171, 305, 268, 349, 431, 402, 588])
HOUSES = np.column_stack([SIZE, AGE])
ROWS = "".join(f"{size:g},{age:g},{price:g}\n" for size, age, price in np.c_[HOUSES, PRICE])
FILE = File.of("houses.csv", f"size,age,price\n{ROWS}".encode())
RATE, STEPS = 0.15, 20


def opened(**changes):
    open_file(session := Session(), FILE)
    session.change(**{"rate": RATE, "iterations": STEPS, "fit_x": "size"} | changes)
    return session


def scaled(houses):
    return np.column_stack([(houses - houses.mean(0)) / houses.std(0), np.ones(len(houses))])
