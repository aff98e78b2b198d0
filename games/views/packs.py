"""Upload, preview, replace, download and delete card packs."""

from functools import lru_cache
from typing import Any, Literal

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.options import described
from games.engines.core.packs import PackError
from games.errors import RateLimited, RequestError
from games.models import Pack
from games.packs import pack_files, uploads
from games.views import catalogue
from games.views.helpers import asked_title, for_player, title_or_404

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_ROOM_FOR_FIELDS = 10_000
_MEGABYTES = f"{pack_files.MAX_BYTES / 1_000_000:g} MB"
_TOO_LARGE = f"That file is over {_MEGABYTES}. Remove pictures and other sheets, or save it as CSV."
_LIMITS = {
    "most_bytes": pack_files.MAX_BYTES,
    "most_size": _MEGABYTES,
    "too_large": _TOO_LARGE,
    "most_packs": uploads.MAX_PACKS,
}


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_player
def shelf(request: HttpRequest, player: Player) -> HttpResponse:
    if (title := asked_title(request)).packs is None:
        raise Http404
    context = {
        "title": title,
        "titles": [other for other in registry.TITLES.values() if other.packs],
        "packs": player.packs.filter(title=title.id),
    }
    return _take_upload(request, player, title, None, "games/packs/shelf.html", context)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_player
def replace(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = get_object_or_404(player.packs, pk=pk)
    title = registry.find(pack.title)
    return _take_upload(request, player, title, pack, "games/packs/replace.html", {})


@require_safe
@never_cache
@for_player
def preview(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    pack = get_object_or_404(player.packs, pk=pk)
    context = {"pack": pack, "fixes": described(registry.find(pack.title).options, pack.options)}
    return catalogue.show(request, "games/packs/preview.html", pack.title, pack.content_id, context)


@require_POST
@for_player
def delete(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    uploads.delete(pack := get_object_or_404(player.packs, pk=pk))
    messages.success(request, f"{pack.name} is deleted. Games made with it keep their cards.")
    return redirect("packs")


@require_safe
@never_cache
@for_player
def download(request: HttpRequest, player: Player, pk: int, kind: str) -> HttpResponse:
    pack = get_object_or_404(player.packs, pk=pk)
    return _attachment(pack.title, bytes(pack.content.document), slugify(pack.name) or "pack", kind)


@require_safe
def download_set(request: HttpRequest, title: str, set_id: str, kind: str) -> HttpResponse:
    if (packs := title_or_404(title).packs) is None or set_id not in packs.sets:
        raise Http404
    return _attachment(title, packs.built_in(set_id), f"{title}-{set_id}", kind)


def _take_upload(
    request: HttpRequest,
    player: Player,
    title: Title,
    replacing: Pack | None,
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """The CSRF check reads the whole body, so it is made here, after the size is known."""
    context = context | _LIMITS | {"name": replacing.name if replacing else ""}
    context |= {"pack": replacing, "refusal": "", "problems": []}
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > pack_files.MAX_BYTES + _ROOM_FOR_FIELDS:
        return render(request, template, context | {"refusal": _TOO_LARGE}, status=413)

    @csrf_protect
    def answer(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            context["name"] = request.POST.get("name", "")
            try:
                pack = _upload(request, player, title, replacing)
                messages.success(request, f"{pack.name} is ready to play.")
                return redirect(pack)
            except PackError as error:
                context["problems"] = error.problems
            except RateLimited as error:
                page = render(request, template, context | {"refusal": str(error)}, status=429)
                page["Retry-After"] = error.seconds
                return page
            except RequestError as error:
                context["refusal"] = str(error)
        return render(request, template, context)

    return answer(request)


def _upload(request: HttpRequest, player: Player, title: Title, replacing: Pack | None) -> Pack:
    if (file := request.FILES.get("file")) is None:
        raise RequestError("Choose a file to upload: an xlsx workbook, or CSV.")
    return uploads.upload(
        player,
        title,
        file.read(pack_files.MAX_BYTES + 1),
        file.name or "",
        name=request.POST.get("name", ""),
        replacing=replacing,
        now=timezone.now(),
    )


def _attachment(title: str, document: bytes, name: str, kind: str) -> HttpResponse:
    if kind not in _TYPES:
        raise Http404
    data = _exported(title, document, "csv" if kind == "csv" else "xlsx")
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return HttpResponse(data, _TYPES[kind], headers=headers)


@lru_cache(maxsize=12)
def _exported(title: str, document: bytes, kind: Literal["csv", "xlsx"]) -> bytes:
    """Cached, since a workbook is slow to write and anyone may ask for a built-in set."""
    return pack_files.export_pack(registry.find(title), document, kind)
