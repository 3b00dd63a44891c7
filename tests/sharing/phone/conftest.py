import shutil

import pytest

from tests.phone import phone_browser
from tests.sharing.phone.saved_sheet import Phone


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("it needs Chromium")
    with phone_browser() as made:
        yield made


@pytest.fixture
def phone(browser, tmp_path):
    yield Phone(browser, tmp_path)
    assert browser.get_log("browser") == []
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    browser.execute_script("localStorage.clear()")
