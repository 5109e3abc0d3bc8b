"""Pyodide's core imports traceback, whose colour themes are slow to set up.

Without them, Python still prints a plain traceback by its own means.
"""

import sys

print_exception = sys.__excepthook__
