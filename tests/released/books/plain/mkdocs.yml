site_name: Plain
theme:
  name: material
plugins:
  - search
  - rulepress:
      find_tables: true
      find_dice: true
      pdfs: false
