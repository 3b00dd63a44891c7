import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from keeper.core.money import MOST_CENTS, cents_in, dollars


@pytest.mark.parametrize(
    ("cents", "text"), [(0, "$0.00"), (5, "$0.05"), (123456, "$1,234.56"), (-150, "−$1.50")]
)
def test_cents_are_shown_as_dollars(cents, text):
    assert dollars(cents) == text


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("12", 1200),
        ("$ 12.5", 1250),
        (".07", 7),
        ("1,234", 123400),
        ("12,50", 1250),
        ("-3", -300),
        ("$1,2500.00", 1250000),
    ],
)
def test_an_amount_is_read_as_people_type_it(text, cents):
    assert cents_in(text) == cents


@pytest.mark.parametrize("text", ["", "$", "-", ".", "lots", "1.234", "1e3", "--1", "9" * 20])
def test_anything_else_is_not_an_amount(text):
    assert cents_in(text) is None


@example(MOST_CENTS)
@given(st.integers(-MOST_CENTS, MOST_CENTS))
def test_what_is_shown_can_be_typed_back(cents):
    assert cents_in(dollars(cents)) == cents
