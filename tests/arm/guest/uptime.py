"""Prints the seconds from power-on to the kernel's start, which the kernel's clocks leave out."""

import ctypes
import mmap
import struct
import time

READ_COUNTER, READ_FREQUENCY, RETURN = 0xD53BE040, 0xD53BE000, 0xD65F03C0


def register(instruction):
    code = mmap.mmap(-1, 4096, prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
    code.write(struct.pack("<II", instruction, RETURN))
    return ctypes.CFUNCTYPE(ctypes.c_uint64)(ctypes.addressof(ctypes.c_char.from_buffer(code)))()


print(register(READ_COUNTER) / register(READ_FREQUENCY) - time.monotonic())
