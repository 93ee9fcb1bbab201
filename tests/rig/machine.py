"""A guest under QEMU, with a plug to pull."""

import base64
import json
import socket
import subprocess
import time

PATIENCE = 600  # seconds; only a fault or a badly overloaded host comes near it

# With -icount the guest's clock counts instructions while it is busy (500 million a second), so a
# slow host can't trip a watchdog or turn a tap into a hold. lgpio's wheel needs x86-64-v2.
QEMU = """
    qemu-system-x86_64 -accel tcg -icount shift=1 -M microvm,rtc=on,pic=off,pit=off
    -cpu qemu64,+rdrand,+arat,+ssse3,+sse4.1,+sse4.2,+popcnt
    -smp 1 -m 512 -nodefaults -nic none -display none -no-reboot
    -chardev file,id=console,path=console.log,append=on -serial chardev:console
    -drive id=card,file=card.img,format=raw,if=none,cache=unsafe
    -drive id=data,file=data.img,format=raw,if=none,cache=unsafe
    -device virtio-blk-device,drive=card -device virtio-blk-device,drive=data
    -chardev socket,id=hands,fd={hands}
    -device virtio-serial-device,max_ports=2 -device virtserialport,chardev=hands
"""
# The first line is needed; the rest only save time. With norandmaps, QEMU translates each
# library once and not for every process.
KERNEL = """
    console=ttyS0 quiet panic=-1 tsc_early_khz=1000000 tsc=reliable no_timer_check
    norandmaps mitigations=off cryptomgr.notests rodata=off noreplace-smp init_on_alloc=0 audit=0
    lsm=capability initcall_blacklist=tracer_init_tracefs,init_kprobe_trace,trace_eval_init
"""


class GuestError(AssertionError):
    """Something asked of the guest failed there."""


def wait_until(condition, what, patience=PATIENCE):
    """The condition's first true result. Until then it may fail, and is asked again."""
    deadline = time.monotonic() + patience
    while True:
        try:
            if result := condition():
                return result
            failure = None
        except AssertionError as error:
            failure = error
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}") from failure
        time.sleep(0.1)


class Machine:
    def __init__(self, image, card, folder):
        """`image` has the kernel. The guest gets a copy of `card`, in `folder`."""
        self.image, self.folder = image, folder
        self.console = folder / "console.log"
        self._qemu = self._link = self._answers = None
        subprocess.run(["cp", "--sparse=always", card, folder / "card.img"], check=True)
        with (folder / "data.img").open("wb") as partition:
            partition.truncate(64 << 20)

    @property
    def on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def plug(self, **board):
        """`board` goes to guest/init: closed, decoys, i2c, overlay."""
        assert not self.on
        self._link, guests_end = socket.socketpair()
        words = " ".join(f"{name}={int(value)}" for name, value in board.items())
        command = QEMU.format(hands=guests_end.fileno()).split()
        kernel = " ".join([*KERNEL.split(), words])
        with guests_end:
            self._qemu = subprocess.Popen(
                [*command, "-kernel", self.image / "vmlinux", "-append", kernel,
                 "-initrd", self.image / "initrd.cpio"],
                cwd=self.folder, stdin=subprocess.DEVNULL, pass_fds=[guests_end.fileno()],
            )  # fmt: skip
        self._answers = self._link.makefile("rb")
        assert self._answer(PATIENCE) == "hello"

    def unplug(self):
        """What the guest had not yet handed to its disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._answers.close()
            self._link.close()
            self._qemu = None

    def wait_for_power_off(self):
        assert self._qemu.wait(PATIENCE) == 0
        self.unplug()

    def power_off(self):
        self.run("systemctl --no-block poweroff")
        self.wait_for_power_off()

    def attempt(self, command, stdin=""):
        """A shell command's exit status and output."""
        return self._call("run", command, stdin, patience=3 * PATIENCE)

    def run(self, command, stdin=""):
        status, output = self.attempt(command, stdin)
        if status:
            raise GuestError(f"`{command}` gave exit status {status}:\n{output}")
        return output.strip()

    def read(self, path, offset=0):
        return base64.b64decode(self._call("read", path, offset))

    def write(self, path, content):
        self._call("write", path, base64.b64encode(content).decode())

    def move(self, *steps):
        self._call("move", steps)

    def ask(self, path, message):
        return self._call("ask", path, message)

    def let_pass(self, seconds):
        """Guest time, which the host's load does not change."""
        self._call("sleep", seconds, patience=PATIENCE + seconds)

    def _call(self, *request, patience=PATIENCE):
        self._link.sendall(json.dumps(request).encode() + b"\n")
        return self._answer(patience)

    def _answer(self, patience):
        self._link.settimeout(patience)
        line = self._answers.readline()
        if not line:
            raise EOFError("the guest has gone off")
        answer = json.loads(line)
        if "error" in answer:
            raise GuestError(answer["error"])
        return answer["result"]
