- id: ossicle
  name: Ossicle
  description: Checks the spelling of medical prose.
  entry: ossicle check
  language: node
  files: (?i)\.(txt|md|markdown|qmd|rmd|tex|rst|adoc|asciidoc|typ|html?)$
  exclude: (^|/)(\.ossicle-words|requirements[^/]*|CMakeLists)\.txt$
