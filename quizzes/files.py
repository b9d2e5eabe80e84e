"""The kind and the encoding of a file. Class lists and game records both go by content, never by name."""

import re

import chardet

_SIGNATURES = {
    "pdf": rb"\s*%PDF",
    "rtf": rb"\{\\rtf",
    "old-office": rb"\xd0\xcf\x11\xe0",
    "office": rb"PK\x03\x04.{26}(\[Content_Types|mimetype|_rels/|docProps/|xl/|word/)",
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "gzip": rb"\x1f\x8b",
    "archive": rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar(\0|  \0)",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)|BM.{4}\0{4}|II\*\0\x08|MM\0\*\0\0",
    "markup": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)\b",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


def kind_of(data: bytes) -> str | None:
    """The kind that a file's first bytes show, or None for what may be plain text."""
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, data[:300], re.DOTALL)), None)


def encoding_of(data: bytes, *legacy: str) -> str:
    """The likeliest codec, of Unicode's and these. The fewer there are, the better a short text is guessed."""
    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=("ascii", *_UNICODE, *legacy),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"
