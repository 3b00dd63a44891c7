"""A character's sheet or stat block, just to read."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QScrollArea, QWidget

from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.printing import typeset
from keeper.printing.job import job_of
from keeper.printing.options import PrintOptions
from keeper.printing.text import as_plain_text
from keeper.ui.printing.page_view import PageView
from keeper.ui.widgets.controls import Text, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.theme import px

PAGE_INCHES = 8.5


def show_sheet(parent: QWidget, character: Hero | Villain) -> None:
    """Show a character's printed sheet in a dialog, with today's conditions in its numbers."""
    dialog = Dialog(parent, character.name, 940, 860)
    view = PageView()
    job = job_of([character], "sheet", resting=False)
    scroll = named(QScrollArea(), "The sheet")
    scroll.setAccessibleDescription(as_plain_text(job.printouts[0]))
    scroll.setWidgetResizable(True)
    scroll.setWidget(view)
    fault = Text(tone="bad", wrap=True)
    dialog.add((scroll, 1))
    dialog.foot.insertWidget(0, fault, 100)
    dialog.add_buttons("Close", cancel="")
    dialog.present(scroll)
    ratio = dialog.devicePixelRatioF()
    # A stat block has the page to itself in large type.
    options = PrintOptions("large" if isinstance(character, Villain) else "sheet")
    work = partial(
        typeset.typeset, job, options, "png", ppi=(dialog.width() - px(70)) / PAGE_INCHES * ratio
    )
    Job(dialog).start_in_thread(
        work, lambda made: view.show_pages(made.pages, ratio), lambda e: fault.say(str(e))
    )
