"""Homebrewery and GM Binder, whose documents are called brews."""
