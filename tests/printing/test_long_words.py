import pytest

from tests.makers import dana_holt
from tests.pdfs import printed, text_of


@pytest.mark.parametrize("length", [3_000, 30_000])
def test_text_with_no_space_is_broken_over_lines_and_none_is_lost(length):
    pdf = printed(dana_holt(notes="q" * length), layout="full")
    assert text_of(pdf).replace("\u200b", "").count("qqq") >= length // 3
    lines = (line for page in pdf.pages for line in page.extract_text().splitlines())
    assert max(line.count("q") for line in lines) < 200
