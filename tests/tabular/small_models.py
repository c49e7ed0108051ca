"""Two models whose prices can be worked out by hand."""

from tests.models import trained

LINE = trained("x,price\n1,1\n2,2\n3,3\n")
# price = a + 10 pool + 100 (zone is 2) + days since the first of January
MIXED = trained(
    "a;pool;zone;sold;price\n1,5;no;1;01.01.2020;1,5\n2;yes;1;13.01.2020;24\n3;no;1;03.01.2020;5\n"
    "4;no;2;02.01.2020;105\n5;yes;2;07.01.2020;121\n6;no;1;01.01.2020;6\n",
    kinds=(("zone", "category"),),
)
