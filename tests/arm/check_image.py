"""What the built image holds, read from the card without starting it."""

import json
import re
import subprocess

import pytest

from image import card as cards
from image.host import run, sha256
from tests.arm.pi import BOOT_AT

I2C, SPI = "/soc/i2c@7e804000", "/soc/spi@7e204000"


@pytest.fixture(scope="module")
def slot(card, work):
    start = run("partx", "-go", "START", "--nr", "2", card).strip()
    (folder := work / "slot").mkdir()
    run("debugfs", "-R", f"rdump / {folder}", f"{card}?offset={int(start) * 512}")
    return folder


@pytest.fixture(scope="module")
def root(slot, work):
    for layer in sorted(slot.glob("*.squashfs")):
        run("unsquashfs", "-f", "-d", work / "root", layer)
    return work / "root"


def boot_file(card, name):
    command = ["mtype", "-i", f"{card}@@{BOOT_AT}", f"::{name}"]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.mark.parametrize("board", cards.BOARDS)
def test_each_boards_tree_has_the_buses_and_the_clock(card, slot, board):
    name = f"broadcom/{board}.dtb"
    assert name.encode() in boot_file(card, "u-boot.bin"), "U-Boot asks for another name"
    assert boot_file(card, f"{board}.dtb")

    def value(node, field):
        return run("fdtget", slot / "trees" / name, node, field).strip()

    def pins(node):
        groups = run("fdtget", "-l", slot / "trees" / name, gpio := "/soc/gpio@7e200000").split()
        for group in groups:
            handle = run("fdtget", "-d", "", slot / "trees" / name, f"{gpio}/{group}", "phandle")
            if handle.strip() == value(node, "pinctrl-0"):
                return value(f"{gpio}/{group}", "brcm,pins")
        return None

    assert (value("/aliases", "i2c1"), value("/aliases", "spi0")) == (I2C, SPI)
    assert value(I2C, "status") == value(SPI, "status") == "okay"
    assert value(I2C, "clock-frequency") == "400000"
    assert (pins(I2C), pins(SPI)) == ("2 3", "9 10 11")
    assert value(SPI, "cs-gpios").split()[1::3] == ["8", "7"]
    assert value(f"{I2C}/rtc@68", "compatible") == "maxim,ds3231"


def test_no_account_has_a_password_and_no_secret_is_shared(root):
    for line in (root / "etc/shadow").read_text().splitlines():
        assert line.split(":")[1] in ("*", "!", "!*"), line
    assert (root / "etc/machine-id").read_bytes() == b""
    for path in (*root.glob("etc/**/*"), *root.glob("var/**/*"), *root.glob("usr/lib/shutbox-*/*")):
        if path.is_file() and not path.is_symlink():
            assert not re.search(rb"-----BEGIN [A-Z ]*PRIVATE KEY", path.read_bytes()), path
            assert not re.search("seed|secret", path.name), path


def test_it_has_what_the_set_up_and_a_league_call(root):
    for name in ("nmcli", "dnsmasq", "wpa_supplicant", "avahi-daemon", "mosquitto", "openssl",
                 "pkcheck", "rauc", "iw", "nft"):  # fmt: skip
        assert list(root.glob(f"usr/*bin/{name}")), name
    for chip in ("43430", "43455"):
        assert (root / f"usr/lib/firmware/brcm/brcmfmac{chip}-sdio.bin").stat().st_size
    assert (root / "usr/lib/firmware/regulatory.db").is_symlink()


def test_the_files_beside_it_describe_it(image):
    stem = image.name.removesuffix(".img.gz")
    run("sha256sum", "--check", f"{stem}.sha256", cwd=image.parent)
    entry = json.loads(image.with_name(f"{stem}.rpi-imager-manifest").read_text())["os_list"][0]
    assert entry["image_download_sha256"] == sha256(image)
    assert entry["extract_size"] < 3_500_000_000
    listing = image.with_name(f"{stem}.packages.txt").read_text()
    assert all(f"\n{name} " in listing for name in ("rauc", "u-boot-rpi", "pypi:gpiod"))
