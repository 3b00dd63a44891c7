"""A popup has nothing behind it, so it needs a background of its own."""

import pytest
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QMenu

from keeper.ui.widgets.theme import apply_theme, colour


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_every_kind_of_popup_is_the_colour_of_a_card(keeper, theme):
    window = keeper.start().window
    apply_theme(theme)
    field, choice, menu = QLineEdit(window), QComboBox(window), QMenu(window)
    field.setCompleter(completer := QCompleter(list("abc"), field))
    choice.addItems(list("abc"))
    for each in "abc":
        menu.addAction(each)
    completer.complete()
    choice.showPopup()
    menu.show()

    for popup in (menu, choice.view().window(), completer.popup()):
        picture = popup.grab().toImage()
        popup.hide()
        assert picture.pixelColor(picture.width() - 16, picture.height() - 8) == colour("card")
