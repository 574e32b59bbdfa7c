defaults:
  - auto
  - _self_

format: table
