"""Text from bytes whose encoding nobody stated."""

import codecs
import re
from itertools import pairwise

from games.spreadsheets.rows import SAVE_AGAIN, Unreadable

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's plain, Macintosh and MS-DOS CSV. The first wins a tie.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac_roman", "cp850")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    for start, encoding in (1, "utf-16-le"), (0, "utf-16-be"):
        if data[start::2].count(0) > len(data) / 6:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_by_guess(data)


def _decode_by_guess(data: bytes) -> str:
    """Take the code page in which the words look most like words."""
    # Two lists joined into one file may differ, so a line that is good UTF-8 stays so.
    lines = data.splitlines(keepends=True)
    legacy = {line: None for line in lines if line.decode(errors="ignore").encode() != line}
    words = re.findall(rb"[A-Za-z\x80-\xff]+", b"".join(legacy))
    sample = [word[:40] for word in words if not word.isascii()][:500]
    odd = {
        page: sum(_oddness(word.decode(page, "replace")) > 0 for word in sample)
        for page in _CODE_PAGES
    }
    page = min(odd, key=odd.__getitem__)
    if odd[page] > max(2, len(sample) / 2):
        raise Unreadable(f"This is not text, or its encoding is not known. {SAVE_AGAIN}")
    return "".join(line.decode(page if line in legacy else "utf-8", "replace") for line in lines)


def _oddness(word: str) -> int:
    """Signs of the wrong code page: symbols or capitals inside a word, or a mix of alphabets."""
    word = word.replace("\xa0", " ").strip("“”„«»–—…€£°")
    odd = sum(not letter.isalpha() and letter not in " ’" for letter in word)
    odd += sum(letter in "ƒˆˇªºµ\ufffd" for letter in word) + word.startswith("’")
    odd += sum(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
    # Czech ř and ě, read as Western letters.
    odd += bool(re.search("ø[áéíý]|[áí]ø|ì[a-z]", word))
    cyrillic = sum("\u0400" <= letter <= "\u04ff" for letter in word)
    plain = sum(letter.isascii() for letter in word)
    return odd + 2 * bool(cyrillic and plain) + 2 * (len(word) > 2 and not cyrillic and not plain)
