"""Opens the rule that a link asks for."""

from PySide6.QtWidgets import QWidget

from keeper.brightline.model.catalog import core
from keeper.brightline.text.terms import rule_terms
from keeper.ui.widgets.rule_links import RuleLinks


def link_rules(window: QWidget) -> RuleLinks:
    """Give the window's texts their terms, and return where their links send requests."""
    return RuleLinks(window, lambda: rule_terms(core()))
