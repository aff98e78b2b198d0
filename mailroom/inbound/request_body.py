"""Read a request's body past Django's limits, which are too low for a mail with a photo.

Raising them would raise them for every page.
"""

import binascii
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpRequest

BLOCK = 65_536
_MAX_FIELDS = 5_000
_AS_QUOTED_PRINTABLE = bytes.maketrans(b"%+", b"= ")
_FIELD_NAME = re.compile(rb'; *name="?([^";\r\n]*)', re.IGNORECASE)
_PART_TYPE = re.compile(rb"^content-type: *([^\r\n]*)", re.IGNORECASE | re.MULTILINE)


class TooLarge(Exception):
    pass


def is_chunked(request: HttpRequest) -> bool:
    coding = request.headers.get("Transfer-Encoding", "")
    return "chunked" in coding.lower() and not request.META.get("CONTENT_LENGTH")


def blocks(request: HttpRequest) -> Iterator[bytes]:
    # The web server joins the chunks, but Django reads nothing where no length is given.
    stream = request.META["wsgi.input"] if is_chunked(request) else request
    return iter(lambda: stream.read(BLOCK), b"")


def whole(request: HttpRequest, *, limit: int) -> bytearray:
    body = bytearray()
    for block in _limited(request, limit):
        body += block
    return body


def as_json(body: bytes | bytearray) -> Any:
    """A byte that is not UTF-8 is kept, so that it spoils no more than its own mail."""
    text = body.decode("utf-8", "surrogateescape")
    del body  # Frees a copy of the mail, if the caller kept none.
    return json.loads(text, strict=False)


def form(request: HttpRequest, *, limit: int) -> tuple[dict[str, bytes], dict[str, str]]:
    """Each field's undecoded value, and the content type of each that has one."""
    if request.content_type == "multipart/form-data":
        boundary = (request.content_params or {})["boundary"]
        return _multipart(whole(request, limit=limit), boundary.encode())
    return _urlencoded(_limited(request, limit)), {}


def _limited(request: HttpRequest, limit: int) -> Iterator[bytes]:
    for block in blocks(request):
        limit -= len(block)
        if limit < 0:
            raise TooLarge
        yield block


def _multipart(body: bytearray, boundary: bytes) -> tuple[dict[str, bytes], dict[str, str]]:
    values, types = {}, {}
    start = body.index(b"--" + boundary)
    while (end := body.find(b"\r\n--" + boundary, start + 1)) >= 0:
        gap = body.index(b"\r\n\r\n", start, end + 2)
        if named := _FIELD_NAME.search(body, start, gap):
            name = named[1].decode("latin-1")
            values[name] = bytes(memoryview(body)[gap + 4 : end])
            if typed := _PART_TYPE.search(body, start, gap):
                types[name] = typed[1].decode("latin-1")
        if len(values) > _MAX_FIELDS:
            raise TooLarge
        start = end
    return values, types


def _urlencoded(body: Iterable[bytes]) -> dict[str, bytes]:
    """Decoded block by block: `parse_qs` makes an object for each of a mail's line breaks."""
    fields, held = [bytearray()], b""
    for block in body:
        block = held + block
        cut = block.find(b"%", -2)  # An escape may end in the next block.
        block, held = (block, b"") if cut < 0 else (block[:cut], block[cut:])
        first, *others = map(_unquote, block.split(b"&"))
        fields[-1] += first
        fields += map(bytearray, others)
        if len(fields) > _MAX_FIELDS:
            raise TooLarge
    values = {}
    while fields:
        field = fields.pop(0)
        if (gap := field.find(b"=")) > 0:
            values[field[:gap].decode("latin-1")] = bytes(memoryview(field)[gap + 1 :])
    return values


def _unquote(text: bytes) -> bytes:
    return binascii.a2b_qp(text.replace(b"=", b"%3D").translate(_AS_QUOTED_PRINTABLE))
