"""Store and delete a player's card packs. `pack_files` reads and writes their spreadsheets."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import PurePath

from django.db import transaction

from accounts import players
from accounts.models import Player
from games import rate_limits
from games.engines.core import dice
from games.engines.core.contract import Title
from games.engines.core.options import Options
from games.errors import RequestError
from games.models import Content, Game, Pack
from games.packs import pack_files

MAX_PACKS = 20
UPLOADS_AN_HOUR = 30
MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class PackCards:
    """What a game takes from a pack."""

    name: str
    title: str
    document: bytes
    options: Options = field(default_factory=dict)  # the game options that the pack requires

    @classmethod
    def of(cls, pack: Pack) -> "PackCards":
        return cls(pack.name, pack.title, bytes(pack.content.document), pack.options)

    @classmethod
    def used_in(cls, game: Game) -> "PackCards | None":
        if not game.pack_name:
            return None
        return cls(game.pack_name, game.title, bytes(game.content.document))


def store_content(document: bytes) -> Content:
    content = Content(dice.fingerprint(document), document)
    Content.objects.bulk_create([content], ignore_conflicts=True)
    return content


def upload(
    owner: Player,
    title: Title,
    data: bytes,
    filename: str,
    *,
    name: str = "",
    replacing: Pack | None = None,
    now: datetime,
) -> Pack:
    """Raises `PackError` for the file's faults, and `RequestError` for any other refusal."""
    if replacing is None:
        _check_room(owner)
    # Counted even if the file is refused: a bad file is as much work to read as a good one.
    refusal = f"You have uploaded {UPLOADS_AN_HOUR} files this hour. Try again later."
    hour = timedelta(hours=1)
    rate_limits.spend(f"packs:{owner.pk}", limit=UPLOADS_AN_HOUR, per=hour, refusal=refusal)
    read = pack_files.read_pack(title, data, filename)
    with transaction.atomic():
        players.lock(owner)
        if replacing is None:
            _check_room(owner)
        elif (replacing := owner.packs.filter(pk=replacing.pk).first()) is None:
            raise RequestError("That pack has been deleted meanwhile. Upload it as a new one.")
        pack = replacing or Pack(owner=owner, title=title.id)
        before = pack.content_id
        pack.name = _tidy(name) or pack.name or _tidy(PurePath(filename).stem) or "My pack"
        pack.content, pack.uploaded_at = store_content(read.document), now
        pack.options, pack.note_phrases = read.options, read.notes
        pack.save()
        _drop_if_unused(before)
    return pack


@transaction.atomic
def delete(pack: Pack) -> None:
    pack.delete()
    _drop_if_unused(pack.content_id)


def _check_room(owner: Player) -> None:
    if owner.packs.count() >= MAX_PACKS:
        raise RequestError(f"You can keep {MAX_PACKS} packs. Delete or replace one of them.")


def _drop_if_unused(content_hash: str | None) -> None:
    Content.objects.filter(hash=content_hash or "", game=None, pack=None).delete()


def _tidy(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(printable.split())[:MAX_NAME_LENGTH].strip()
