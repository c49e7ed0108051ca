"""A text file's bytes become UTF-8, which is what Arrow reads."""

import codecs
import io
import re
from collections.abc import Iterator

import chardet

from ..table import ReadError
from .wording import quoted

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "cp950", "gbk"]
# A table has few words to judge by, and cp1252 is much the commonest. Its £ is cp1250's Ł.
CP1252_HEAD_START = 2
# One call into C holds up every other user's thread, so a long file is worked on in blocks.
BLOCK_BYTES = 256 * 1024
NOT_TEXT = "This is not a text table or a workbook. Save the table as CSV or xlsx and try again."


def blocks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES))


def find_encoding(data: bytes) -> str:
    guesses = chardet.detect_all(
        _evidence(data),
        ignore_threshold=True,
        include_encodings=UNICODE + CODE_PAGES,
        empty_input_encoding="ascii",
        compat_names=False,
    )
    weights: dict[str | None, float] = {"cp1252": CP1252_HEAD_START}
    best = max(guesses, key=lambda guess: guess["confidence"] * weights.get(guess["encoding"], 1))
    if best["encoding"] is None:
        raise ReadError(NOT_TEXT)
    return best["encoding"]


def as_utf8(data: bytes, encoding: str) -> bytes:
    if encoding in ("ascii", "utf-8") and data.isascii():
        return data
    utf8 = io.BytesIO()
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        block = text.read(BLOCK_BYTES).removeprefix("\ufeff")
        while block:
            utf8.write(block.encode())
            block = text.read(BLOCK_BYTES)
    except (LookupError, ValueError) as error:
        if isinstance(error, UnicodeDecodeError) and re.search(
            "end of data|truncated|incomplete", error.reason
        ):
            raise ReadError(
                f"Read as {encoding}, the file ends in the middle of a character, so it may have "
                "been cut short. Save or download it again, or choose another encoding."
            ) from error
        raise ReadError(
            f"The file cannot be read in the encoding {quoted(encoding)}. "
            "Choose another, such as utf-8 or cp1252."
        ) from error
    return utf8.getvalue()


def encoding_notes(utf8: bytes, encoding: str) -> list[str]:
    """A code page is only ever a guess, so its owner is shown a word to judge it by."""
    if codecs.lookup(encoding).name.startswith(("utf", "ascii")):
        return []
    words = re.findall(r'[^\s,;|"]+', _unusual_part(utf8).decode(errors="ignore"))
    unusual = [word for word in words if not word.isascii()]
    if not unusual:
        return [f"The file was read in the encoding {encoding}."]
    word = next((word for word in unusual if len(word) > 1), unusual[0])
    return [
        f"The file was read in the encoding {encoding}, which gives {quoted(word)}. "
        "If that is misspelt, choose another encoding."
    ]


def _evidence(data: bytes) -> bytes:
    """The file's different words. Digits and repeats would drown what tells the languages apart."""
    if b"\0" in data[:BLOCK_BYTES]:  # UTF-16 is known by where its zeros fall
        return _unusual_part(data) or data[:BLOCK_BYTES]
    # From "@" up: the second byte of a Chinese, Japanese or Korean character may be any of these.
    words = re.findall(rb"[@-\xff]+", _unusual_part(data))
    return b",".join(dict.fromkeys(words))


def _unusual_part(data: bytes) -> bytes:
    """A stretch that holds the first bytes outside ASCII, if there are any."""
    for index, block in enumerate(() if data.isascii() else blocks(data)):
        if not block.isascii():
            return data[index * BLOCK_BYTES : (index + 2) * BLOCK_BYTES]
    return b""
