"""Pandoc’s Markdown, changed as text and without pandoc: other lines stay as typed."""
