# @package _global_
# Liang et al. (2009) with the posterior regularization of Qin et al. (2018).
defaults:
  - override /model: liang

model:
  null_ratio: 0.5
