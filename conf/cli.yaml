# What all commands share. Only a sweep (--multirun) uses these: hydra writes nothing otherwise.
defaults:
  - override hydra/job_logging: none
  - _self_

hydra:
  output_subdir: null
  sweep:
    dir: runs/sweep-${now:%Y%m%d-%H%M%S}
    subdir: ${hydra.job.num}
