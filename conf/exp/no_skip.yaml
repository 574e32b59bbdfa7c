# @package _global_
# Qin et al. (2018), table 5: transitions do not look past NULL.
defaults:
  - override /model: semi_hmm

model:
  null_mode: with
