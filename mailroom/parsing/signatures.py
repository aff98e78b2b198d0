"""Remove what follows a person's words: sign-offs, signatures, adverts and legal footers.

Most of it would pass as prose, but "Scrap Metals Ltd" under a name reads as an order.
"""

import re
from itertools import pairwise

_SIGNATURE_RULE = re.compile(r"--|—")
_RULE = re.compile(r"[-_=*—]{5,}")
_ADVERT = re.compile(
    r"(sent (from|with|via|using) |get (outlook|bluemail) for |envoyé (de mon|depuis|avec) "
    r"|enviado (desde|do meu|de mi) |inviato da |verzonden (vanaf|met) |verstuurd vanaf "
    r"|skickat från |sendt fra |отправлено (с|из) |yahoo mail: ).{1,150}"
    r"|(von meinem|gesendet (von|mit)) .{0,60}(gesendet|iphone|ipad|android|ios|windows)\.?",
    re.IGNORECASE,
)
# After a button's text, some phones add theirs with no line break, or even a space.
_JOINED_ADVERT = re.compile(
    r"(?<=\S)\s*(Sent (from|with) (my )?[A-Za-z]+|Get Outlook for)( \S+){0,4}$"
)
# Not "Thanks" or "Cheers", which people also write above their orders.
_FAREWELL = re.compile(
    r"(((with )?(kind|best|warm)(est)? )?regards|(yours )?(sincerely|faithfully)|best wishes"
    r"|(mit )?(freundliche|beste|viele)n? grü(ß|ss)en?|(bien )?cordialement|atentamente"
    r"|(un )?saludos?( cordiales)?|cordiali saluti|met vriendelijke groet(en)?)[,.!]?",
    re.IGNORECASE,
)
_LEGAL_OPENER = re.compile(
    r"\W{0,9}(confidential|disclaimer|(important |legal )?notice|privileged"
    r"|(this|diese|ce|este|questo) (e-?mail|message|communication|transmission|nachricht|courriel"
    r"|mensaje|correo|messaggio)|the (information|contents?) )",
    re.IGNORECASE,
)
_LEGAL_WORD = re.compile(
    r"confiden[tc]i[ae]l|privileged|intended (only|solely|recipient)|vertraulich|riservat",
    re.IGNORECASE,
)


def strip(lines: list[str], writer: str) -> list[str]:
    """`lines` run from one quote to the next; `writer` is the name in the From header."""
    name = _words(writer)
    # Outlook's text has a blank line under every line.
    is_spaced = (
        not any(a and b for a, b in pairwise(lines)) and "\n\n\n\n" in "\n".join(lines).strip()
    )
    gap = 2 if is_spaced else 1
    kept: list[str] = []
    has_written = signing = has_signed = False
    for at, line in enumerate(lines):
        bare = line.strip()
        if _SIGNATURE_RULE.fullmatch(bare) or _opens_legal_footer(lines, at):
            break
        if signing:
            # A signature ends at a blank line, so that an afterthought is still read.
            signing = any(map(str.strip, lines[at : at + gap])) or not has_signed
            has_signed = has_signed or bool(bare)
        elif has_written and _FAREWELL.fullmatch(bare):
            signing, has_signed = True, False
        elif not (_RULE.fullmatch(bare) or _ADVERT.fullmatch(bare)):
            kept.append(_JOINED_ADVERT.sub("", line.rstrip()) if len(line) < 2_000 else line)
            signing = has_signed = has_written and _is_name(bare, name)
            has_written = has_written or bool(bare)
    return kept


def _opens_legal_footer(lines: list[str], at: int) -> bool:
    return bool(
        _LEGAL_OPENER.match(lines[at].strip())
        and any(_LEGAL_WORD.search(line[:1_000]) for line in lines[at : at + 3])
    )


def _is_name(line: str, name: list[str]) -> bool:
    words = _words(line) if line[:1].isupper() and len(line) < 80 else []
    return bool(words) and (words == name[:1] or sorted(words) == sorted(name))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
