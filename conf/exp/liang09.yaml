# @package _global_
# Liang et al. (2009): records, fields and words.
defaults:
  - override /model: liang
