"""Open a mail that is wrapped in its signature, and say why an encrypted one cannot be read."""

from email.message import Message

from mailroom.notes import Kind, MailError, Note
from mailroom.parsing import mime

_WRAPPERS = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_MAX_LAYERS = 3


class Unreadable(MailError):
    """Its message is for the mail's writer."""


def content(message: Message) -> Message:
    """What the signature wraps, or the message itself. The signature is not checked."""
    for _ in range(_MAX_LAYERS):
        if _is_pgp_encrypted(message):
            raise Unreadable(Note(Kind.ENCRYPTED))
        wrapper = next(filter(_is_wrapper, mime.parts(message)), None)
        # Beside text, it is only an attached document.
        if wrapper is None or mime.body_parts(message, prefer="text/plain"):
            return message
        try:
            message = mime.parse(_signed_bytes(wrapper))
        except mime.OverLimit as error:
            raise Unreadable(error.note) from error
    raise Unreadable(Note(Kind.DAMAGED_SIGNATURE))


def _is_wrapper(part: Message) -> bool:
    return part.get_content_type() in _WRAPPERS or mime.parameter(part, "name") == "smime.p7m"


def _is_pgp_encrypted(message: Message) -> bool:
    if any(part.get_content_type() == "application/pgp-encrypted" for part in mime.parts(message)):
        return True
    first = mime.body_parts(message, prefer="text/plain")[:1]
    return any(mime.text_of(p).lstrip().startswith("-----BEGIN PGP MESSAGE-----") for p in first)


def _signed_bytes(wrapper: Message) -> bytes:
    from asn1crypto import cms  # Few sites ever see such a mail, so most processes never load it.

    try:
        info = cms.ContentInfo.load(wrapper.get_payload(decode=True))
        if "enveloped" in info["content_type"].native:
            raise Unreadable(Note(Kind.ENCRYPTED))
        signed = info["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        says_encrypted = "enveloped" in mime.parameter(wrapper, "smime-type")
        kind = Kind.ENCRYPTED if says_encrypted else Kind.DAMAGED_SIGNATURE
        raise Unreadable(Note(kind)) from error
    if not isinstance(signed, bytes):
        raise Unreadable(Note(Kind.DAMAGED_SIGNATURE))
    return signed
