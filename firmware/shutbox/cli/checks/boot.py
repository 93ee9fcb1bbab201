"""What the Pi's config.txt and command line ask for, beside what the box needs."""

import re
from collections.abc import Iterator

from shutbox.cli.checks.finding import Finding
from shutbox.cli.checks.machine import Machine
from shutbox.settings import Settings
from shutbox.settings.pinmap import pin_uses

_FAST_HERTZ = 400_000
# The core's top speed in MHz, on the boards where it slows down when idle and takes I2C with it.
_CORE_MHZ = {r"Zero|(Pi|Module) 3": 400, r"(Pi|Module) 4": 500}
_SETS_THE_CORE = r"(core_freq|gpu_freq|force_turbo=1|enable_uart=1)"
# Overlays that keep a pin for the kernel: the parameter that moves it, and its default.
_OVERLAY_PINS = {
    "gpio-shutdown": ("gpio_pin", 3),
    "gpio-poweroff": ("gpiopin", 26),
    "gpio-fan": ("gpiopin", 12),
    "gpio-ir": ("gpio_pin", 18),
    "pps-gpio": ("gpiopin", 18),
    "w1-gpio": ("gpiopin", 4),
}
_INSTALL_AGAIN = "run `sudo systemd/install.sh` again, and reboot"


def i2c_speed(machine: Machine, port: int) -> Finding:
    """For a bus that is known to be on."""
    node = f"/sys/bus/i2c/devices/i2c-{port}/of_node/clock-frequency"
    hertz, bus = int.from_bytes(machine.read(node), "big"), f"I2C bus {port} is on"
    config, lines = machine.config_txt(), _config_lines(machine)
    if not hertz:
        return Finding("ok", "bus", f"{bus}; the kernel doesn't give its speed")
    if hertz < _FAST_HERTZ:
        line = f"dtparam=i2c_arm_baudrate={_FAST_HERTZ}"
        if port != 1:
            fix = f"give the bus's overlay in {config} a speed of {_FAST_HERTZ}, and reboot"
        elif line in lines:
            fix = f"reboot: {config} already asks for 400 kHz"
        else:
            fix = f"add `{line}` to {config} and reboot"
        return Finding("warn", "bus", f"{bus}, but at {hertz // 1000} kHz the dice stutter", fix)
    if not any(re.match(_SETS_THE_CORE, line) for line in lines):
        for boards, mhz in _CORE_MHZ.items():
            if re.search(boards, machine.model() or ""):
                detail = f"{bus}, but slows down from {hertz // 1000} kHz whenever the Pi is idle"
                fix = f"add `core_freq_min={mhz}` to {config} and reboot"
                return Finding("warn", "bus", detail, fix)
    return Finding("ok", "bus", f"{bus}, at {hertz // 1000} kHz")


def pins_at_boot(machine: Machine, settings: Settings) -> Iterator[Finding]:
    """Only warnings, since a line may stand in a section for another board."""
    pins, lines = settings.pins, _config_lines(machine)
    roles = {use.bcm: use.role for use in pin_uses(settings)}
    for line in lines:
        found = re.match(r"dtoverlay=([\w-]+)", line)
        if not found or found[1] not in _OVERLAY_PINS:
            continue
        parameter, pin = _OVERLAY_PINS[found[1]]
        if moved := re.search(rf"\b{parameter}=(\d{{1,3}})\b", line):
            pin = int(moved[1])
        if pin in roles:
            fix = f"give it a free pin ({parameter}=N) in {machine.config_txt()}, and reboot"
            yield Finding(
                "warn", "overlays", f"{found[1]} takes GPIO{pin}, which is {roles[pin]}", fix
            )
    high = {int(found[1]) for line in lines if (found := re.fullmatch(r"gpio=(\d\d?)=op,dh", line))}
    quiet_when_high = (
        {pins.buzzer} if pins.buzzer is not None and pins.buzzer_on == "low" else set()
    )
    if quiet_when_high - high:
        yield Finding(
            "warn", "buzzer", "it sounds from power-on until the game starts", _INSTALL_AGAIN
        )
    for pin in sorted(high & {*pins.tiles, pins.roll, pins.buzzer} - quiet_when_high):
        detail = f"a gpio= line drives GPIO{pin} high at boot, and that is {roles[pin]}"
        fix = f"remove the line from {machine.config_txt()}, or {_INSTALL_AGAIN}"
        yield Finding("warn", "boot pins", detail, fix)


def read_only_root(machine: Machine) -> Iterator[Finding]:
    """The overlay is asked for on the command line, and nothing complains if it is missing."""
    if not re.search(r"\boverlayroot=(?!disabled)", machine.text("/proc/cmdline")):
        return
    if re.search(r"^\S+ / overlay ", machine.text("/proc/mounts"), re.M):
        yield Finding("ok", "root", "it is read-only, under an overlay")
    else:
        fix = "run `sudo apt install overlayroot` and `sudo update-initramfs -u -k all`, and reboot"
        yield Finding("FAIL", "root", "cmdline.txt asks for an overlay, but there is none", fix)


def _config_lines(machine: Machine) -> list[str]:
    lines = machine.text(machine.config_txt()).splitlines()
    return [line.partition("#")[0].strip() for line in lines]
