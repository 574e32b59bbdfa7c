# @package _global_
# Not in the paper: the NULL ratio holds for the whole corpus, and no one sentence need meet it.
defaults:
  - override /model: semi_hmm

model:
  null_scope: corpus
