"""Open a mail that is wrapped in its signature, and say why an encrypted one cannot be read."""

from email.message import Message

from mailroom.parsing import mime

ENCRYPTED = (
    "It was encrypted, and this site has no key to read it. "
    "Turn encryption off, and answer the mail about your game again."
)
DAMAGED = (
    "It was wrapped in an S/MIME signature that could not be opened. "
    "Turn signing off, and answer the mail about your game again."
)

_WRAPPERS = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_MOST_LAYERS = 3


class Unreadable(Exception):
    """Its message is for the mail's writer."""


def content(message: Message) -> Message:
    """What the signature wraps, or the message itself. The signature is not checked."""
    for _ in range(_MOST_LAYERS):
        if _is_pgp_encrypted(message):
            raise Unreadable(ENCRYPTED)
        wrapper = next(filter(_is_wrapper, mime.parts(message)), None)
        # Beside text, it is only an attached document.
        if wrapper is None or mime.body_parts(message, prefer="text/plain"):
            return message
        try:
            message = mime.parse(_signed_bytes(wrapper))
        except mime.OverLimit as error:
            raise Unreadable(str(error)) from error
    raise Unreadable(DAMAGED)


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
            raise Unreadable(ENCRYPTED)
        signed = info["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        says_encrypted = "enveloped" in mime.parameter(wrapper, "smime-type")
        raise Unreadable(ENCRYPTED if says_encrypted else DAMAGED) from error
    if not isinstance(signed, bytes):
        raise Unreadable(DAMAGED)
    return signed
