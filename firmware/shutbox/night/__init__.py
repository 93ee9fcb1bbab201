"""A league night's formats and its log: no I/O, no clock, and no chance but a seed's."""
