"""Tables draw again only what has changed."""

from keeper.ui.widgets.table import Column, TableModel


def test_only_the_rows_that_differ_are_signalled(qapp):
    model, spans = TableModel(None, [Column("Name", str, 0)], lambda *_: ""), []
    model.dataChanged.connect(lambda first, last: spans.append((first.row(), last.row())))
    for rows in ("abcde", "abcde", "aXYde", "aXYdef", "XYdef"):
        model.show_rows(list(rows))
    assert spans == [(1, 2), (0, 4)]
