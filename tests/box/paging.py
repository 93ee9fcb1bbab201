"""Working the menu on a state alone. Nothing is drawn or saved, so it is quick."""

from shutbox.box.menu.navigation import current_page, cursor, enter
from shutbox.box.menu.top import top_page
from shutbox.text.menu import label
from shutbox.text.notices import notice


def chosen(state, *labels):
    state = state if state.menu else enter(top_page)(state)
    for wanted in labels:
        (item,) = (item for item in current_page(state).items if label(item.label) == wanted)
        state = item.choose(state)
    return state


def lines(state):
    """The open page's title, and then each item with its value."""
    page = current_page(state)
    items = (
        f"{label(item.label)} = {label(item.value)}" if item.value else label(item.label)
        for item in page.items
    )
    return [label(page.title), *items]


def selected(state):
    return lines(state)[1 + cursor(state, current_page(state))]


def said(state):
    return state.feedback.notice and notice(state.feedback.notice)
