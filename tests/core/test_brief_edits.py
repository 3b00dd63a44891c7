"""What the editor's buttons do. In each text, ‹ and › are the ends of the selection."""

from functools import partial

import pytest

from keeper.core import brief_edits as edits
from keeper.core.brief_edits import Writing

bold = partial(edits.with_emphasis, mark=edits.BOLD)
italic = partial(edits.with_emphasis, mark=edits.ITALIC)
aloud = partial(edits.with_lines_as, kind="read-aloud")
bullets = partial(edits.with_lines_as, kind="bullet")
link = partial(edits.with_cast_link, key=4, name="Ruth Okonjo")


@pytest.mark.parametrize(
    ("edit", "before", "after"),
    [
        (bold, "a ‹big ›dog", "a **‹big›** dog"),
        (bold, "a **‹big›** dog", "a ‹big› dog"),
        (bold, "a ‹**big**› dog", "a ‹big› dog"),
        (bold, "a b‹›ig dog", "a **‹big›** dog"),
        (bold, "a ‹›", "a **‹›**"),
        (bold, "a **‹›**", "a ‹›"),
        (bold, "a **big ‹›**", "a **big** ‹›"),
        (bold, "‹- a\n- b›", "- ‹**a**\n- **b**›"),
        (italic, "**‹big›**", "***‹big›***"),
        (italic, "***‹big›***", "**‹big›**"),
        (aloud, "‹›", "> ‹›"),
        (aloud, "# Ha‹›rk", "> Ha‹›rk"),
        (aloud, "> Ha‹›rk", "Ha‹›rk"),
        (aloud, "‹a\n\nb\n›c", "‹> a\n> \n> b›\nc"),
        (aloud, "‹a\n!! Hush›", "‹> a\n!! Hush›"),
        (aloud, "![a](b.png)‹›", "![a](b.png)‹›"),
        (bullets, "‹a\n\nb›", "‹- a\n\n- b›"),
        (edits.with_new_line, "9. a‹›", "9. a\n10. ‹›"),
        (edits.with_new_line, "!! a‹›b", "!! a\n!! ‹›b"),
        (edits.with_new_line, "- a\n- ‹›", "- a\n\n‹›"),
        (edits.with_new_line, "# a‹›", "# a\n‹›"),
        (partial(edits.with_pasted, text="a\r\nb"), "!! ‹›", "!! a\n!! b‹›"),
        (partial(edits.with_own_line, line="P"), "a‹›b\nc", "ab\nP\n‹›\nc"),
        (link, "Ask ‹›", "Ask [@Ruth Okonjo](cast:4)‹›"),
        (link, "‹Okonjo ›is", "[@Okonjo](cast:4)‹› is"),
        (link, "> ‹the officer›", "> [the officer](cast:4)‹›"),
    ],
)
def test_an_edit_changes_the_text_and_keeps_the_selection_in_its_place(edit, before, after):
    plain = before.replace("‹", "").replace("›", "")

    text, start, end = edit(Writing(plain, before.index("‹"), before.index("›") - 1))

    assert f"{text[:start]}‹{text[start:end]}›{text[end:]}" == after
