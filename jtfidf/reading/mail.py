"""Mail: the subject and the body, without attachments."""

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from jtfidf.core.errors import InputError, InputWarning
from jtfidf.core.regex import regex
from jtfidf.reading.columns import Columns
from jtfidf.reading.dates import normal_date
from jtfidf.reading.decoding import Source
from jtfidf.reading.html_blocks import text_of_markup
from jtfidf.reading.records import Record
from jtfidf.reading.tables import Found
from jtfidf.reading.wrapping import unwrap

if TYPE_CHECKING:
    from email.message import Message

_BODY_TYPES = ("text/plain", "text/html")
_SIGNATURE = "-- "
_REPLY_MARKS = regex(r"(?i)^(?:(?:re|fwd?|返信|転送)\s*[:：]\s*)+")
# このメールはHTML形式です。
_STAND_IN = regex(
    r"(?is)(?=.{0,400}\Z).*(?:(?<!\.)html|ＨＴＭＬ|ブラウザ|browser|表示され[なま]).*"
)


def read_mail(source: Source, columns: Columns) -> Iterator[Record | Found]:
    import email

    # The newer policies decode headers themselves, and lose ① and 髙.
    message = email.message_from_bytes(source.data().removeprefix(b"\xef\xbb\xbf"))
    if not message.keys():
        raise InputError("it has no mail headers. If it is plain text, name it .txt.")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("the mail is encrypted. Save it decrypted.")
    metadata: dict[str, object] = {
        name: _header(message, name) for name in ("date", "from") if name in message
    }
    if "date" in metadata:
        metadata["date"] = normal_date(metadata["date"])
    title = _REPLY_MARKS.sub("", _header(message, "subject"))
    yield Record(None, title, _body(message, source.named_encoding), metadata)
    for name in _attachments(message):
        yield f"attachment {name}", InputWarning("save it as a file of its own to have it read.")


def _attachments(part: "Message") -> Iterator[str]:
    """Their names. A picture within the body and a digital signature are none."""
    from email.policy import default

    name, kind = part.get_filename(), part.get_content_type()
    is_body = part.is_multipart() or kind in _BODY_TYPES
    is_embedded = "content-id" in part and part.get_content_maintype() == "image"
    if part.get_content_disposition() == "attachment" or (name and not (is_body or is_embedded)):
        if not kind.endswith("-signature"):
            # Unlike `_header`, this never refuses: a garbled name must not cost the mail.
            yield str(default.header_factory("subject", " ".join((name or kind).split())))
    elif part.is_multipart():
        for each in part.get_payload():
            yield from _attachments(each)  # type: ignore[arg-type]


def _decode(data: bytes, charset: str | None) -> str:
    is_vague = charset in ("us-ascii", "unknown-8bit")
    return Source(io.BytesIO(data), None if is_vague else charset).text()


def _header(message: "Message", name: str) -> str:
    from email.header import decode_header

    words = (
        _decode(word.encode() if isinstance(word, str) else word, charset)
        for word, charset in decode_header(message.get(name, ""))
    )
    return re.sub(r"\s*\n\s*", " ", "".join(words)).strip()


def _body(part: "Message", encoding: str | None) -> str:
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        inner: list[Message] = part.get_payload()  # type: ignore[assignment]
        texts = filter(None, (_body(each, encoding) for each in inner))
        # Alternatives say the same, and the plainest comes first.
        if part.get_content_subtype() != "alternative":
            return "\n\n".join(texts)
        plainest = next(texts, "")
        return max(plainest, *texts, "", key=len) if _STAND_IN.fullmatch(plainest) else plainest
    data = part.get_payload(decode=True)
    if part.get_content_type() not in _BODY_TYPES or not isinstance(data, bytes):
        return ""
    text = _decode(data, encoding or part.get_content_charset())
    if part.get_content_subtype() == "html":
        return text_of_markup(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return unwrap(text).strip()


def _unflowed(text: str, space: str) -> str:
    """RFC 3676: a line that ends in a space goes on, at the same depth of quotation."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        unquoted = line.lstrip(">")
        depth, words = len(line) - len(unquoted), unquoted.removeprefix(" ")
        if depth == open_depth and words and words != _SIGNATURE:
            pieces[-1] = pieces[-1][:-1] + space
            pieces.append(words)
        else:
            pieces.append(f"\n{line}")
        open_depth = depth if words.endswith(" ") and words != _SIGNATURE else None
    return "".join(pieces).strip()
