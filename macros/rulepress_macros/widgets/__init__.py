"""The HTML of the page's controls. The scripts in static/js bring it to life."""
