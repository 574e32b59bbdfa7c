# @package _global_
# Qin et al. (2018), table 5: phrases of one word.
defaults:
  - override /model: semi_hmm

model:
  max_span: 1
