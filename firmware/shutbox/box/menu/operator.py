"""The operator's menu, and the code that guards it."""

from functools import partial
from math import ceil

from shutbox.box import operator, remote
from shutbox.box.choices import is_house_rule, without_house_rules
from shutbox.box.effects import ClearRecords, ReadRecords, RemoveName, SaveReport
from shutbox.box.feedback import refuse, tell
from shutbox.box.matches import choose, choose_for_house
from shutbox.box.menu import setup, switches
from shutbox.box.menu.navigation import (
    TICK,
    WORK_CLOSES_AFTER,
    Item,
    Label,
    Page,
    Reader,
    back,
    close,
    enter,
    listing,
    read,
    swap,
)
from shutbox.box.notices import Notice
from shutbox.box.saving import commit
from shutbox.box.state import Change, State, emit
from shutbox.frozen import replace
from shutbox.rules import name_key
from shutbox.settings.schema import PANEL_DRIVERS

PANEL_TRIAL_FOR = 10.0


def begin(state: State) -> State:
    if not state.settings.operator.code:
        check = setup.check_item() if state.settings.box.first_check else None
        return enter(lambda _: listing(Label("tests"), *_tests(), check))(state)
    if (wait := state.operator.locked_until - state.now) > 0:
        return refuse(state, Notice("wait-for-code", ceil(wait)))
    return enter(partial(_code_page, ""))(operator.keep_private(state, True))


def _code_page(entered: str, _: State) -> Page:
    digits = (Item(Label("digit", n), partial(_add_digit, f"{entered}{n}")) for n in range(1, 10))
    return listing(Label("code", len(entered)), *digits)


def _add_digit(entered: str, state: State) -> State:
    code = state.settings.operator.code
    if len(entered) < len(code):
        return swap(state, partial(_code_page, entered))
    wrong = 0 if entered == code else state.latest.wrong_codes + 1
    state = commit(operator.lock_out(state, wrong), replace(state.latest, wrong_codes=wrong))
    if wrong:
        return refuse(back(state), Notice("wrong-code"))
    return swap(emit(state, ReadRecords()), _operator_page)


def _tests() -> tuple[Item, ...]:
    test = Page(Label("switch-test"), reader=Reader("switches"), on_tiles=lambda state: state)
    return (
        Item(test.title, enter(lambda _: test, closes_after=WORK_CLOSES_AFTER)),
        Item(Label("panel-test"), read(Label("panel-test"), "panel")),
        Item(Label("counts"), read(Label("counts"), "counts", closes_after=WORK_CLOSES_AFTER)),
    )


def _operator_page(state: State) -> Page:
    settings = state.settings
    return listing(
        Label("operator"),
        setup.setup_item(state),
        *_tests(),
        Item(Label("learn"), enter(switches.learning_page, closes_after=WORK_CLOSES_AFTER)),
        Item(Label("panel-type"), enter(_panel_page), Label("driver", settings.panel.driver)),
        Item(Label("lock"), _toggle_lock, Label("switch", settings.operator.lock_rules)),
        Item(Label("remove-name"), enter(_names_page)),
        _confirmed(Label("clear-records"), _clear_records),
        _confirmed(Label("shut-down"), lambda state: operator.shut_down(close(state))),
        Item(Label("report"), lambda state: emit(state, SaveReport())),
        _confirmed(Label("forget-choices"), _forget_choices),
        Item(Label("ranked"), _toggle_ranked, Label("switch", settings.operator.ranked)),
        setup.check_item(),
    )


def _confirmed(label: Label, change: Change) -> Item:
    yes = Item(Label("yes"), lambda state: change(back(state)))
    page = Page(Label("question", label), (Item(Label("no"), back), yes))
    return Item(label, enter(lambda _: page))


def _clear_records(state: State) -> State:
    state = remote.forget_results(state, replace(state.latest, line_up=()))
    return tell(emit(state, ClearRecords()), Notice("records-cleared"))


def _forget_choices(state: State) -> State:
    state = choose(state, replace(state.latest, house={}, table={}))
    return tell(state, Notice("choices-forgotten"))


def _toggle_ranked(state: State) -> State:
    return choose_for_house(state, {"operator.ranked": not state.settings.operator.ranked})


def _toggle_lock(state: State) -> State:
    if state.settings.operator.lock_rules:
        return choose_for_house(state, {"operator.lock_rules": False})
    # The rules as they stand become the house's, with the seats that they may need.
    table = state.latest.table
    rules = {key: value for key, value in table.items() if is_house_rule(key)}
    if rules:
        rules["game.players"] = state.settings.game.players
    return choose_for_house(
        state, {**rules, "operator.lock_rules": True}, without_house_rules(table)
    )


def _panel_page(state: State) -> Page:
    panel = state.settings.panel

    def item(driver: str) -> Item:
        # The wrong type can't be read, so it is kept only if someone says that it can.
        trial = partial(
            operator.try_panel,
            panel=replace(panel, driver=driver),
            seconds=PANEL_TRIAL_FOR * state.settings.button.patience,
        )
        return Item(Label("driver", driver), trial, TICK if driver == panel.driver else None)

    turn_over = partial(choose_for_house, values={"panel.upside_down": not panel.upside_down})
    return listing(
        Label("panel-type"), *map(item, PANEL_DRIVERS), Item(Label("turn-over"), turn_over)
    )


def _names_page(state: State) -> Page:
    summary = state.summary
    on_boards = (record.name for board in summary.boards for record in board.records)
    names = (*state.latest.match.names, *summary.recent_names, *on_boards, *summary.roster)

    def remove(name: str, state: State) -> State:
        state = emit(remote.rename_player(state, name, ""), RemoveName(name))
        return tell(state, Notice("name-removed"))

    players = {name_key(name): name for name in names if name}.values()
    items = (_confirmed(Label("name", name), partial(remove, name)) for name in players)
    return listing(Label("remove-name"), *items)
