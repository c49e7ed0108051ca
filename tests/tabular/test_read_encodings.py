"""Code pages as Excel saves them in each country, and files that were cut short."""

import pytest

from tabular.reading import read_table
from tabular.table import ReadError, ReadOptions

TABLES = [
    ("cp1251", "площадь;район;цена", ["Центр", "Арбат"]),
    ("gbk", "面积;区域;价格", ["朝阳", "海淀"]),
    ("cp1250", "Powierzchnia;Miejscowość;Cena", ["Łódź", "Gdańsk"]),
    ("cp1250", "Výměra;Čtvrť;Cena", ["Plzeň", "Žižkov"]),
    ("cp1253", "εμβαδόν;περιοχή;τιμή", ["Αθήνα", "Πάτρα"]),
    ("cp1254", "Alan;İlçe;Fiyat", ["Kadıköy", "Beşiktaş"]),
    ("cp932", "面積;地域;価格", ["新宿", "渋谷"]),
    ("cp949", "면적;지역;가격", ["강남", "서초"]),
    ("cp950", "面積;區域;價格", ["大安", "信義"]),
    ("cp1252", "Baños;Ubicación;Precio", ["Logroño", "Málaga"]),
    ("cp1252", "Pièces;Quartier;Prix", ["Sète", "Nîmes"]),
    ("cp1252", "Værelser;By;Pris", ["København", "Århus"]),
    ("cp1252", "Vani;Città;Prezzo", ["Forlì", "Cantù"]),
    ("cp1252", "Lot ft²;Town;Price", ["Ayr", "Ely"]),
]


@pytest.mark.parametrize("rows", [6, 600])
@pytest.mark.parametrize(("encoding", "header", "towns"), TABLES)
def test_names_and_levels_survive_a_code_page(encoding, header, towns, rows):
    lines = [header, *(f"{50 + n % 7};{towns[n % 2]};{900 + n * n % 97}" for n in range(rows))]
    table = read_table("\r\n".join(lines).encode(encoding), "a.csv")
    assert list(table.frame) == header.split(";")
    assert table.frame.iloc[:2, 1].tolist() == towns
    word = next(word for word in header.replace(";", " ").split() if not word.isascii())
    assert f'encoding {table.encoding}, which gives "{word}"' in table.notes[0]


def test_pounds_are_not_taken_for_a_polish_letter():
    table = read_table("Size,Price\n70,£250000\n90,£310000\n".encode("cp1252"), "a.csv")
    assert table.frame["Price"].tolist() == [250_000, 310_000]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_needs_no_note(encoding):
    table = read_table("площадь;цена\n50;100\n80;160\n".encode(encoding), "a.csv")
    assert (list(table.frame), table.notes) == (["площадь", "цена"], [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_letters_that_come_late_in_a_long_file(encoding):
    text = "town,area,price\n" + "Ayr,50,100\nEly,60,130\n" * 50_000 + "Москва,70,150\n"
    assert read_table(text.encode(encoding), "a.csv").frame["town"].iloc[-1] == "Москва"


@pytest.mark.parametrize(
    ("unit", "encoding"), [("平米", "gbk"), ("㎡", "cp932"), ("кв.м", "cp1251")]
)
def test_square_metres_in_other_scripts(unit, encoding):
    names = {"gbk": "面积;价格", "cp932": "面積;価格", "cp1251": "площадь;цена"}[encoding]
    table = read_table(f"{names}\n72{unit};300\n90{unit};410\n".encode(encoding), "a.csv")
    assert table.frame.iloc[:, 0].tolist() == [72, 90]
    assert table.habits[names.split(";")[0]].unit == "m²"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("chosen", [False, True])
def test_a_file_cut_inside_its_last_character(encoding, chosen):
    data = "面积,价格,区域\n50,100,朝阳\n80,160,海淀".encode(encoding)[:-1]
    with pytest.raises(ReadError, match="cut short"):
        read_table(data, "a.csv", ReadOptions(encoding=encoding if chosen else None))


def test_a_bad_byte_far_into_utf_8_is_refused():
    data = ("town,price\n" + "León,100\nEly,130\n" * 50_000).encode() + b"Le\xf3n,5\n"
    with pytest.raises(ReadError, match='encoding "utf-8"'):
        read_table(data, "a.csv")
