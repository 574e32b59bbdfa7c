# @package _global_
# Qin et al. (2018), table 2: no posterior regularization.
defaults:
  - override /model: semi_hmm

model:
  null_ratio: null
