#!/usr/bin/env bash
# One training over several machines. `out` must be a folder that they all see.
#   sbatch experiments/slurm/torchrun.sbatch data=rotowire data.path=DIR out=runs/large
#SBATCH --job-name=grounding
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=1
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail
first=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
srun --kill-on-bad-exit torchrun --nnodes="$SLURM_JOB_NUM_NODES" --nproc-per-node=gpu \
  --rdzv-backend=c10d --rdzv-endpoint="$first:29500" --rdzv-id="$SLURM_JOB_ID" \
  -m grounding.train "$@"
