"""The exchange of a code for a password, with messages changed on the way; and what people type."""

import json

import pytest
from srp import _pysrp

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.protocol.league_link import read_link
from shutbox.setup.league_names import free_name, user_name
from shutbox.setup.pairing_client import read_address
from shutbox.setup.pairing_exchange import LASTS, Applicant, Invitation, Offer, Refused, read_code
from shutbox.venue.messages import TABLE_NAME
from shutbox.venue.route import SEARCH_EVERY, Route

OFFER = Offer("Bar", "Snug", "ab" * 32, 8883, 8090)


@pytest.fixture
def invitation():
    return Invitation()


def test_both_sides_get_one_password_which_no_message_holds(invitation):
    challenge = invitation.challenge(OFFER, "01")
    applicant = Applicant(invitation.code, "01", challenge)
    login, proof = invitation.check(applicant.answer)
    assert login["password"] == applicant.password({"proof": proof})
    assert login["password"] not in json.dumps([challenge, applicant.answer, proof])
    with pytest.raises(Refused, match="used"):
        invitation.check(applicant.answer)


@pytest.mark.parametrize("changed", [{"fingerprint": "cd" * 32}, {"table": "Bar"}, {"port": 1}])
def test_an_offer_changed_on_the_way_fails_even_with_the_right_code(invitation, changed):
    challenge = invitation.challenge(OFFER, "01")
    applicant = Applicant(invitation.code, "01", challenge | {"offer": vars(OFFER) | changed})
    with pytest.raises(Refused, match="wrong"):
        invitation.check(applicant.answer)


def test_a_host_that_lacks_the_code_is_not_believed(invitation):
    applicant = Applicant("not its code", "01", invitation.challenge(OFFER, "01"))
    with pytest.raises(Refused, match="impostor"):
        applicant.password({"proof": applicant.answer["proof"]})


@pytest.mark.parametrize("zero", ["00", f"{_pysrp.get_ng(_pysrp.NG_2048, None, None)[0]:x}"])
def test_a_public_value_of_zero_is_refused_by_both_sides(invitation, zero):
    challenge = invitation.challenge(OFFER, "01")
    with pytest.raises(UserError, match="not a challenge"):
        Applicant(invitation.code, "01", challenge | {"B": zero})
    with pytest.raises(Refused, match="wrong"):
        invitation.check({"attempt": challenge["attempt"], "A": zero, "proof": "00"})


def test_a_challenge_takes_one_guess_and_a_code_runs_out():
    now = [0.0]
    invitation = Invitation(lambda: now[0])
    first, second = (
        Applicant(invitation.code, "", invitation.challenge(OFFER, "")).answer for _ in range(2)
    )
    with pytest.raises(Refused, match="wrong"):
        invitation.check(first | {"proof": "00"})
    with pytest.raises(Refused):
        invitation.check(first)
    now[0] = LASTS
    with pytest.raises(Refused, match="expired"):
        invitation.check(second)
    with pytest.raises(Refused, match="expired"):
        invitation.challenge(OFFER, "")


@pytest.mark.parametrize(
    "typed", ["012345", " 012 345\n", "012-345", "０１２　３４５", "\u200e012345"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "012345"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" 192.168.1.20 ", ("192.168.1.20", [80, 8080])),
        ("192,168,1,20:8080", ("192.168.1.20", [8080, 80])),
        ("１９２．１６８．１．２０", ("192.168.1.20", [80, 8080])),
        ("HTTP://Bar.local.:8090/", ("bar.local", [8090, 80, 8080])),
        ("[fd00::1]:81", ("fd00::1", [81, 80, 8080])),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, read):
    assert read_address(typed) == read


@pytest.mark.parametrize("typed", ["", "a..b", "bar:port", "bar:99999", "[", "$(x)", "x" * 300])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(UserError, match="type the address"):
        read_address(typed)


def test_any_name_becomes_one_that_fits_a_topic():
    typed = ["Café  corner", "O’Neill's #2/+", "Große Stube", "a:b\nleague", "x" * 31 + " yz"]
    names = [user_name(each) for each in typed]
    assert names == ["Cafe-corner", "ONeills-2", "Grosse-Stube", "a-b-league", "x" * 31]
    assert all(TABLE_NAME.fullmatch(free_name(name, names)) for name in names)
    assert not {free_name(name, names) for name in names} & set(names)


def test_a_route_tries_every_announced_address_and_stays_with_the_one_that_works(tmp_path):
    now, announced, silent = [0.0], ["stranger", "new"], Fault("broker-unreachable")
    route = Route("old", tmp_path, lambda: announced, lambda: now[0])

    def noted():
        return read_link(tmp_path)

    assert [route.failed(silent) for _ in range(4)] == ["stranger", "new", "old", "old"]
    assert noted() == ("unreachable", "old")
    now[0] += SEARCH_EVERY
    assert [route.failed(silent), route.failed(Fault("broker-untrusted"))] == announced
    route.connected()
    assert noted() == ("connected", "new")
    assert route.failed(Fault("broker-lost")) == "new"
    route.failed(Fault("login-refused"))
    route.failed(silent)
    assert noted() == ("removed", "new")
