"""Finding the row of headings, and the columns that hold names and addresses."""

import re
import unicodedata
from dataclasses import dataclass

from games.packs.spreadsheets import Row
from tournaments.entrant_list import addresses

_ROWS_SEARCHED = 50
# A title may give the organiser's address. More rows with addresses are the list itself.
_ADDRESSES_IN_A_TITLE = 2


def _key(heading: str) -> str:
    """Letters alone, without case, accents or a note in brackets."""
    bare = re.sub(r"\(.*?\)", "", heading[:100]).casefold()
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", bare)))


def _keys(headings: str) -> list[str]:
    return [_key(heading) for heading in headings.split(",")]


_EMAIL = _keys(
    "email, mail, email address, mail address, emails, e-mail-adresse, mailadresse, e-mailadres,"
    "adresse e-mail, adresse mail, courriel, mél, adresse électronique, correo, correu,"
    "correo electrónico, posta elettronica, indirizzo email, endereço de email, e-post,"
    "e-postadress, sähköposti, adres e-mail, e-posta, почта, электронная почта, メール,"
    "メールアドレス, 邮箱, 电子邮件, 电子邮箱, 電子郵件, 이메일, ηλεκτρονικό ταχυδρομείο"
)
_EMAIL_WITHIN = _keys("mail, courriel, correo, e-post, sähköposti, почта")
# The earlier heading wins where a sheet has two.
_FULL = _keys(
    "full name, player name, display name, real name, your name, name, names, entrant name,"
    "participant name, member name, contact name, what is your name, first and last name,"
    "vollständiger name, vor- und nachname, spielername, nom complet, nom et prénom, nom prénom,"
    "prénom nom, nom, nombre completo, nombre y apellidos, nombre, nome completo, nome e cognome,"
    "nome, naam, namn, navn, nimi, imię i nazwisko, jméno, név, ad soyad, фио, имя, 名前, 氏名,"
    "姓名, 이름, お名前, 名字, 성명, όνομα, ονοματεπώνυμο, ім'я, піб, име, שם, שם מלא, الاسم, ชื่อ"
)
_FIRST = _keys(
    "first name, first, given name, given names, forename, fname, vorname, prénom, voornaam,"
    "förnamn, fornavn, etunimi, imię, primeiro nome, keresztnév, 名"
)
_MIDDLE = _keys("tussenvoegsel")
_LAST = _keys(
    "last name, last, surname, family name, lname, nachname, familienname, nom de famille,"
    "apellido, apellidos, cognome, sobrenome, apelido, achternaam, efternamn, etternavn,"
    "efternavn, sukunimi, nazwisko, příjmení, vezetéknév, фамилия, 姓, επώνυμο, прізвище"
)
_PERSON = _keys(
    "player, players, entrant, participant, member, attendee, person, who, spieler, spielerin,"
    "teilnehmer, mitglied, joueur, jugador, participante, giocatore, jogador, speler, deelnemer,"
    "spelare, spiller, gracz, игрок, участник, nickname, nick, username, handle, pseudo"
)


@dataclass(frozen=True)
class Headings:
    """`names` holds the ways to name a row, best first, each as the columns to join."""

    row: Row
    email: int
    names: list[list[int]]


def find(rows: list[Row]) -> Headings | None:
    best, most, with_address = None, 0, 0
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if any(addresses.find(cell)[0] for cell in row.cells):
            with_address += 1
            if with_address > _ADDRESSES_IN_A_TITLE:
                break
            continue
        keys = [_key(cell) for cell in row.cells]
        names, emails = _name_columns(keys), _email_columns(keys)
        signs = bool(names) + bool(emails)
        # One sign may be a title such as "Players", or a note such as "Bob, no email".
        alone = sum(map(bool, keys)) == 1 and not set(keys) & set(_EMAIL)
        if signs == 1 and (alone or with_address):
            continue
        if signs > most or (signs == most > 0 and not with_address):
            best, most = (index, names, emails), signs
    if best is None:
        return None
    index, names, emails = best
    below = rows[index + 1 :]
    # "Email opt-in" is no column of addresses, and one headed "Contact" may be.
    columns = [*emails, *range(min(len(rows[index].cells), 200))]
    email = next((column for column in columns if _holds_addresses(below, column)), None)
    if email is None and not emails:
        return None
    return Headings(rows[index], emails[0] if email is None else email, names)


def _holds_addresses(rows: list[Row], column: int) -> bool:
    return any(
        addresses.find(text)[0]
        for row in rows
        for text in (*row.cells[column : column + 1], row.links.get(column, ""))
    )


def _email_columns(keys: list[str]) -> list[int]:
    """The likeliest first: "Email", then "Player email", then "Parent's email"."""
    columns = [
        index
        for index, key in enumerate(keys[:200])
        if key in _EMAIL or any(word in key for word in _EMAIL_WITHIN)
    ]
    own = ("your", "primary", *_PERSON)
    return sorted(columns, key=lambda at: (keys[at] not in _EMAIL, not keys[at].startswith(own)))


def _name_columns(keys: list[str]) -> list[list[int]]:
    def columns(known: list[str]) -> list[int]:
        return [keys.index(key) for key in known if key in keys][:1]

    full, first, last = columns(_FULL), columns(_FIRST), columns(_LAST)
    # Beside "Vorname", "Name" is the surname; beside "Apellido", "Nombre" is the first name.
    ways = [first + columns(_MIDDLE) + last, full] if first and last else [first + full + last]
    return [way for way in (*ways, columns(_PERSON)) if way]
