import logging

from shutbox import late_log


def test_lines_that_were_held_come_out_in_order(caplog):
    log = late_log.Log("shutbox.part")
    late_log.hold()
    with caplog.at_level(logging.INFO):
        log.info("first of %d", 3)
        log.warning("second")
        assert caplog.messages == []
        late_log.release()
        log.error("third")
    assert caplog.record_tuples == [
        ("shutbox.part", logging.INFO, "first of 3"),
        ("shutbox.part", logging.WARNING, "second"),
        ("shutbox.part", logging.ERROR, "third"),
    ]
