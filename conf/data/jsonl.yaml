defaults:
  - auto
  - _self_

format: jsonl
