"""Pyodide's own package, without the event loop that it would start."""
