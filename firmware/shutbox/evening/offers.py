"""Putting a call to a box, from the process beside it."""

import logging
from functools import partial
from pathlib import Path

from shutbox.errors import UserError
from shutbox.evening.host import Offer
from shutbox.protocol import client
from shutbox.store import Records
from shutbox.store.records import nights

log = logging.getLogger(__name__)


class Offers:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._complaint = ""

    def put(self, offer: Offer | None) -> None:
        """None withdraws it. A failure is only logged, as the offer will come again."""
        ask = partial(client.request, self._folder, timeout=client.FROZEN_AFTER)
        try:
            if offer is None:
                ask("withdraw_offer")
            # Its result may still be on the way to whoever is calling.
            elif not Records.open(self._folder).read(partial(nights.result_of, call=offer["call"])):
                ask("offer_match", **offer)
        except UserError as error:
            if str(error) != self._complaint:
                log.warning("a league night's call can't be shown: %s", error)
            self._complaint = str(error)
