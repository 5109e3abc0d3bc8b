site_name: Reeds

theme:
  name: material

plugins:
  - search
  - rulepress:
      markdown: github
      find_tables: true
      find_dice: true

nav:
  - README.md
  - marsh.md
  - forms.md
  - shapes.md
  - Places:
      - places/index.md
      - places/ledger.md
      - places/shore.md
  - random-tables.md
  - echoes.md
  - print.md

# Shown by `serve`, and never published.
draft_docs: |
  /plot.md
