"""What the server says on the operator's form of house rules."""

from shutbox.translation import _


def game_meaning() -> str:
    return _("the rules below are added to it")


def with_example(meaning: str, list_of: str) -> str:
    example = "1 3 5 7 9" if list_of == "tiles" else "0 5"
    return _("{meaning}, such as {example}", meaning=meaning, example=example)


def bad_rule(label: str, cause: str) -> str:
    return _("Nothing was changed. {rule}: {cause}.", rule=label, cause=cause)


def changed_elsewhere() -> str:
    return _(
        "Nothing was saved, as the rules were changed somewhere else. "
        "The form now shows them, with your own changes. Check it, and save again."
    )
