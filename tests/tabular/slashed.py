"""Small text files, written with a slash for the end of each line."""

from tabular import ReadOptions, read_table

ROWS = "1000,2,150/2000,3,250/3000,4,375"
NAMES = "size,beds,price"
TOWNS = "town,size,price/Ayr,10,100/Ely,20,250/Rye,60,400/Ayr,14,130"


def lines(text):
    return text.replace("/", "\n").encode() + b"\n"


def read(text, scoring=False, **options):
    return read_table(lines(text), "a.csv", ReadOptions(**options), scoring=scoring)
