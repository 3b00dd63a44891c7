"""Reads Keeper's PDFs back."""

import io

from pypdf import PdfReader

from keeper.printing.options import PrintOptions
from keeper.sharing.export import pdf_of


def printed(*files, **options):
    return PdfReader(io.BytesIO(pdf_of(files, PrintOptions(**options)).pages[0]))


def squeezed(text):
    """Without white space, which depends on where lines break."""
    return "".join(text.split())


def text_of(pdf):
    return squeezed("".join(page.extract_text() for page in pdf.pages))


def says(pdf, *phrases):
    text = text_of(pdf)
    missing = [each for each in phrases if squeezed(each) not in text]
    assert not missing, missing
    return True
