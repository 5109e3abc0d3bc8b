"""Finds the random tables and the dice in each page's HTML, and makes them roll."""
