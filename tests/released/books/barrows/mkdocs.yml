site_name: Barrows
theme:
  name: material
plugins:
  - search
  - rulepress:
      find_tables: true
      pdfs: false
