"""Markdown as GitHub, Obsidian and Jekyll read it, feeding MkDocs's own extensions."""
