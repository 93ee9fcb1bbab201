"""The debouncer by itself: its exact times, and what it counts."""

import pytest

from shutbox.box.debounce import BUTTON, Count, Debouncer, Reading

SEEN, SETTLED = 1 / 256, 1 / 32  # these add up without rounding
ONE, NONE = frozenset({1}), frozenset()


@pytest.fixture
def switches():
    return Debouncer({BUTTON: False, 1: False}, SEEN, SETTLED, {1: Count(10, 20)})


def edges(switches, count, gap, start=0.0, number=1):
    """They go down and up in turn."""
    for index in range(count):
        switches.edge(number, index % 2 == 0, start + index * gap)


def test_a_flip_is_seen_and_then_settles(switches):
    switches.edge(1, True, 5.0)
    assert (switches.reading(), switches.next_deadline()) == (Reading(moving=ONE), 5 + SEEN)
    switches.advance(5 + SEEN)
    assert switches.reading() == Reading(seen=ONE, moving=ONE)
    assert switches.next_deadline() == 5 + SETTLED
    switches.advance(5 + SETTLED)
    assert (switches.reading(), switches.next_deadline()) == (Reading(ONE, ONE), None)


def test_only_going_down_is_an_operation_and_every_spare_edge_is_a_bounce(switches):
    counts = []
    for start, count in ((0, 5), (1, 2), (2, 1), (3, 2)):  # down, up, down, up
        edges(switches, count, 0.001, start)
        switches.advance(start + 0.5)
        counts.append(switches.reading().counts[1])
    assert counts == [Count(11, 24), Count(11, 25), Count(12, 25), Count(12, 26)]
    edges(switches, 2, 0.001, 4)  # a pulse
    switches.advance(5)
    assert switches.reading().counts == {BUTTON: Count(), 1: Count(12, 28)}


@pytest.mark.parametrize(("count", "gap"), [(33, 1 / 32), (41, 1 / 4), (2000, 1 / 4096)])
def test_a_switch_chatters_after_a_fast_second_ten_slow_ones_or_a_flood(switches, count, gap):
    edges(switches, count - 1, gap)
    assert switches.muted == NONE
    switches.edge(1, True, last := (count - 1) * gap)
    assert (switches.muted, switches.reading()) == (ONE, Reading(chattering=ONE))
    assert (switches.reading().counts[1], switches.next_deadline()) == (
        Count(10, 20 + count),
        last + 2,
    )


def test_an_eager_thumb_is_no_chatter(switches):
    edges(switches, 100, 1 / 4, number=BUTTON)
    assert switches.muted == NONE


def test_a_chattering_tile_is_drawn_as_it_last_settled(switches):
    switches.edge(1, True, 0.0)
    switches.advance(1.0)
    edges(switches, 33, 1 / 32, start=2)
    assert switches.reading() == Reading(ONE, ONE, chattering=ONE)


def test_a_muted_switch_that_keeps_quiet_for_a_second_works_again(switches):
    edges(switches, 33, 1 / 32)
    switches.advance(3.0)
    assert (switches.muted, switches.next_deadline()) == (NONE, 4.0)
    switches.advance(4.0)
    assert switches.reading() == Reading(ONE, ONE)


def test_four_more_edges_mute_it_again(switches):
    edges(switches, 33, 1 / 32)
    switches.advance(3.0)
    edges(switches, 3, 1 / 8, start=3.0)
    assert switches.muted == NONE
    switches.edge(1, False, 3.5)
    assert switches.muted == ONE
