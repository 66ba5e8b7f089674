- id: sudoku-check
  name: sudoku-check
  description: Check that no Sudoku board breaks a rule.
  entry: sudoku-check --output-format concise
  # The Python package carries the command. Building it needs Rust.
  language: python
  files: \.(sdk|sdm|ss|sudoku|opensudoku)$
  # A file that is named must have a board, and these seldom do.
  exclude: (?i)(^|/)(\.|readme|licen[cs]e|changelog)[^/]*$|\.(png|jpe?g|gif|svg|webp)$
  # The command has its own threads, and one run gives one summary.
  require_serial: true
