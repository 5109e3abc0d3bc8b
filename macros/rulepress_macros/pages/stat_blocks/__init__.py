"""The creatures of Obsidian's Fantasy Statblocks plugin, from their YAML to a page."""
