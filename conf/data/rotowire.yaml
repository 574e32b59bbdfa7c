defaults:
  - auto
  - _self_

format: rotowire
