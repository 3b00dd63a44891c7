from functools import partial

import pytest

from tests.playing import Table


@pytest.fixture(params=["sheet", "encounter"])
def table(request):
    """Every test that uses it runs twice: from a lone sheet, and in an encounter."""
    return partial(Table, request.param)
