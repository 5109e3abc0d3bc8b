"""Changing pages that are already Markdown."""
