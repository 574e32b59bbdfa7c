# One Slurm job with one GPU for each point of a sweep: --multirun hydra/launcher=slurm
defaults:
  - submitit_slurm
  - _self_

name: grounding
timeout_min: 60
cpus_per_task: 4
gpus_per_node: 1
mem_gb: 16
max_num_timeout: 3  # a job that runs out of time is queued again, and resumes
