"""A document with no window, for tests of one file by itself."""

from keeper.ui.session.document import Document


class NoOtherFiles:
    def shown(self, path, stored):
        return stored

    def stored_after(self, document, edited):
        return edited

    def pass_on(self, document, text, before, after, shared):
        raise AssertionError("There is no other file to take this edit.")


def lone_document(file, stored):
    return Document(file, stored, NoOtherFiles())
