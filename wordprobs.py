"""Read an English word problem, write its equations and solve them."""

import os

# This one file is also the package that holds kernels/ and data/, so that the project adds a single import name
# and Numba's cache sees the same module names in a checkout as in an installation.
_HERE = os.path.dirname(os.path.abspath(__file__))
_INSTALLED = os.path.join(_HERE, "wordprobs")
__path__ = [_INSTALLED if os.path.isdir(_INSTALLED) else _HERE]
__version__ = "0.1.0"
