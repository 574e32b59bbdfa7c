#!/usr/bin/env bash
# Three seeds of two models, each as a Slurm job of its own. Repeat the command to resume.
#   experiments/slurm/sweep.sh data=rotowire data.path=DIR hydra.launcher.partition=NAME
# LAUNCHER=submitit_local runs the same jobs on this machine.
set -euo pipefail
exec "${PYTHON:-python}" -m grounding.train --multirun "hydra/launcher=${LAUNCHER:-slurm}" \
  +exp="${EXPERIMENTS:-contextual,semi_hmm_pr}" seed="${SEEDS:-0,1,2}" out="${OUT:-runs/seeds}" "$@"
