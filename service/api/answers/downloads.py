"""Answering with a file."""

from collections.abc import Iterable
from urllib.parse import quote

from flask import Response

from service.reports.forms.rendering import Format

MEDIA_TYPES = {
    Format.CSV: "text/csv",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.PDF: "application/pdf",
}


def attachment(filename: str) -> str:
    """The name may hold users' text, so it is percent-encoded, beside a plain name for older clients."""
    plain = "".join(letter if letter.isascii() and (letter.isalnum() or letter in ".-") else "_" for letter in filename)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(filename, safe='')}"


def download(content: bytes | Iterable[bytes], name: str, form: Format) -> Response:
    headers = {"Content-Disposition": attachment(f"{name}.{form}")}
    return Response(content, mimetype=MEDIA_TYPES[form], headers=headers)
