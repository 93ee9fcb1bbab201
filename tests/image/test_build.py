"""The parts of the build that need no download: the shutbox layer, the key and the manifest."""

import configparser
import hashlib
import re
import shutil
import sys

import pytest

from image import base, bundle, card, release, system
from image.host import HERE, REPO, BuildError, listed
from shutbox.settings import load_config

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the image is built on Linux")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layer")
    (folder / "certificate").write_text("the builder's")
    system.fill(folder / "root", "1.2", folder / "certificate")
    return folder / "root"


def test_the_units_are_the_installers_own(root):
    units = [*REPO.glob("systemd/*.service"), *REPO.glob("mosquitto/*.service")]
    assert len(units) > 3
    for unit in units:
        assert (root / system.UNITS / unit.name).read_bytes() == unit.read_bytes()
    assert not {unit.name for unit in units} & {path.name for path in HERE.rglob("*.service")}


def test_every_system_file_of_the_installer_has_a_place():
    files = {path.name for kind in ("rules", "conf") for path in REPO.glob(f"systemd/*.{kind}")}
    assert files == set(system.FROM_SYSTEMD)


def test_the_installers_packages_are_in_it():
    held = {*base.packages(), *base.FONTS}
    assert set(listed(REPO / "systemd/packages.txt")) - held == {"python3-pip"}


def test_its_settings_ask_for_the_first_check_and_hold_no_secret(root):
    settings = load_config(root / "etc/shutbox/shutbox.toml").settings()
    assert settings.box.first_check
    assert not settings.operator.code
    assert not settings.web.password_hash


def test_rauc_finds_its_helpers_and_the_builders_certificate(root):
    config = configparser.ConfigParser()
    config.read(root / "etc/rauc/system.conf")
    assert config["system"]["compatible"] == bundle.COMPATIBLE
    assert (root / config["keyring"]["path"][1:]).read_text() == "the builder's"
    for helper in config["handlers"].values():
        assert (root / helper[1:]).stat().st_mode & 0o100


def test_the_card_u_boot_and_linux_agree_on_where_the_boot_state_is(root):
    layout = (card.BOOT / "genimage.cfg").read_text()
    laid = [int(size) << 20 for size in re.findall(r'offset = (\d+)M\s+image = "state', layout)]
    sectors = re.findall(r"mmc write \S+ (\w+)", (card.BOOT / "boot.cmd").read_text())
    configs = sorted(root.glob("usr/lib/shutbox-image/state-*.config"))
    assert len(laid) == 2
    assert laid == [int(sector, 16) * 512 for sector in sectors]
    assert laid == [int(path.read_text().split()[1], 16) for path in configs]


@pytest.mark.parametrize("board", ["pi02", "pi3", "pi4"])
def test_the_core_clock_is_held_at_a_whole_even_multiple_of_400_khz(board):
    section = (card.BOOT / "config.txt").read_text().split(f"[{board}]")[1].split("[")[0]
    values = dict(line.split("=") for line in section.split())
    assert values["core_freq"] == values["core_freq_min"]
    assert int(values["core_freq"]) * 1000 % 800 == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_the_key_is_made_once_and_never_replaced(tmp_path):
    first = bundle.certificate(keys := tmp_path / "keys").read_text()
    assert bundle.certificate(keys).read_text() == first
    assert (keys / "key.pem").stat().st_mode & 0o077 == 0
    (keys / "key.pem").unlink()
    with pytest.raises(BuildError, match=r"key\.pem is missing"):
        bundle.certificate(keys)


def test_a_key_in_the_repository_is_refused():
    with pytest.raises(BuildError, match="in the repository"):
        bundle.certificate(REPO / "dist/keys")


def test_imagers_manifest_describes_the_image_and_asks_for_nothing(tmp_path):
    (raw := tmp_path / "card.img").write_bytes(b"unpacked")
    (image := tmp_path / "card.img.gz").write_bytes(b"packed")
    manifest = release.imager_manifest("1.2", raw, image, None)
    (entry,) = manifest["os_list"]
    assert (entry["url"], entry["init_format"]) == (image.as_uri(), "none")
    assert entry["extract_sha256"] == hashlib.sha256(b"unpacked").hexdigest()
    assert (entry["extract_size"], entry["image_download_size"]) == (8, 6)
    assert all(device["tags"][0] in entry["devices"] for device in manifest["imager"]["devices"])
