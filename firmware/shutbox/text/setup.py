"""What the panel says during set-up by phone. The page shows the reasons too."""

from shutbox.text.words import sentence
from shutbox.translation import N_, _

_NOT_JOINED = {
    "password": N_("{network} refused that password. Nothing is saved yet."),
    "not-found": N_("{network} was not found. Check its name, or move the box nearer."),
    "no-address": N_("{network} gave the box no address. Restart the router, and try again."),
    "other": N_("The box could not use {network}. Nothing is saved yet."),
}


def beside_the_code(network: str, password: str, address: str) -> list[str]:
    # Translators: each of these three stands beside a QR code, in a line of about 11 letters.
    return [_("Join Wi-Fi"), network, _("Password"), password, _("Then open"), address]


def joining(network: str, *, own: bool) -> list[str]:
    if own:
        return [_("Starting the Wi-Fi {network}.", network=network)]
    return [_("Joining {network}. This can take a minute.", network=network)]


def not_joined(reason: str, network: str) -> str:
    return _(_NOT_JOINED[reason], network=network)


def saved(network: str, guest_password: str, addresses: list[str]) -> list[str]:
    lines = [_("Saved. Its pages are at:") if addresses else _("Saved."), *addresses]
    if guest_password:
        lines.append(_("Wi-Fi: {network}", network=network))
        lines.append(_("Password: {password}", password=guest_password))
    return lines


def failed(problem: str) -> list[str]:
    return [sentence(problem)]
