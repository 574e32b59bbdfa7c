# @package _global_
# Qin et al. (2018): the semi-HMM with posterior regularization.
defaults:
  - override /model: semi_hmm
