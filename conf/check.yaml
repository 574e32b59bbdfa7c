defaults:
  - _self_
  - data: auto
  - cli

run: null              # a folder that train wrote
out: null              # FILE.jsonl, FILE.csv or FILE.html; by default the terminal
split: test            # of RotoWire or the simulated league
threshold: null        # leave out errors less probable than this
fail_on_errors: false  # exit with status 3 if any text contradicts its tables
device: auto           # auto, cpu, cuda or cuda:N
