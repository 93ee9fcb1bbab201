import threading

from shutbox.daemon.inbox import Inbox


def test_messages_keep_their_order_whether_or_not_a_wait_has_seen_them():
    inbox = Inbox()
    for message in "abc":
        inbox.post(message)
    assert inbox.wait_for_another(0) and inbox.wait_for_another(60)
    assert [inbox.take() for _ in range(3)] == ["a", "b", "c"]
    assert not inbox and not inbox.wait_for_another(-1)


def test_a_wait_that_is_over_as_it_begins_still_ends():
    inbox = Inbox()

    def take_and_wait():
        for turn in range(6000):
            inbox.post(turn)
            inbox.take()
            inbox.wait((1 + turn % 20) * 1e-7)

    loop = threading.Thread(target=take_and_wait, daemon=True)
    loop.start()
    loop.join(120)  # the limit only keeps a failure from hanging
    assert not loop.is_alive()
