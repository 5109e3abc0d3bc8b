"""The steps of a MkDocs build that plugin.py calls on."""
