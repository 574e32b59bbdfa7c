defaults:
  - _self_
  - data: auto
  - cli

run: null        # a folder that train wrote
out: null        # FILE.jsonl, FILE.csv or FILE.html; by default the terminal
split: valid     # of RotoWire or the simulated league
threshold: null  # leave out spans less probable than this; by default the model's own
device: auto     # auto, cpu, cuda or cuda:N
