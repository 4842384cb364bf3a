"""A live table, as a machine with no I/O and no clock. Begin with `machine`."""
