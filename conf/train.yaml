defaults:
  - _self_
  - data: auto
  - model: contextual
  - logger: null
  - cli

out: null         # the run folder; by default a new one under runs/
overwrite: false  # replace a finished run
split: train      # of RotoWire or the simulated league
seed: 0
device: auto      # auto, cpu, cuda or cuda:N
operators: null   # the model's own, or a list such as [{_target_: grounding.tags.Delta}]
cache: true       # keep the encoded corpus for the next training
timeout: 600      # seconds that a torchrun rank waits for the others
