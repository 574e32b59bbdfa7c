defaults:
  - _self_
  - data: auto
  - cli

run: null              # a folder that train wrote; by default the open model, which needs none
out: null              # FILE.jsonl, FILE.csv or FILE.html; by default the terminal
split: test            # of RotoWire or the simulated league
threshold: null        # the probability from which a claim is an error
fail_on_errors: false  # exit with status 3 if any text contradicts its data
min_score: null        # exit with status 3 if any text scores less, or makes no claim
glossary: null         # FILE.yaml: what keys and codes mean, and their units
device: auto           # auto, cpu, cuda or cuda:N
encoder: null          # the open model's pretrained encoder: a name on the model hub, or a folder
operators: null        # of your own for the open model, as [{_target_: my.Share}]
trust: null            # your modules that the run may import, such as houses or [houses,mine]
