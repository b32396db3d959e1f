"""The generator of every coefficient in kernels/tables."""
