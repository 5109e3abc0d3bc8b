site_name: Tides
theme:
  name: material
plugins:
  - search
  - rulepress:
      find_tables: true
      pdfs: false
