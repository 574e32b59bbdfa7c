defaults:
  - auto
  - _self_

format: league
