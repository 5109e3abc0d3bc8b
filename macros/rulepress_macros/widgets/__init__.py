"""The HTML of the page's controls. The code in scripts/ brings it to life."""
