# @package _global_
# Belz and Kow (2011), for mine: thresholded G-squared, then pairwise data selection.
method: belz_kow
