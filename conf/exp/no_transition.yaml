# @package _global_
# Qin et al. (2018), table 5: uniform transitions.
defaults:
  - override /model: semi_hmm

model:
  transitions: false
