defaults:
  - _self_
  - cli

run: null    # a folder that train wrote
out: null    # a folder for the plots; by default RUN/plots
tag: null    # TAG or [TAG,TAG], whose phrases to draw; by default the eight most telling
format: png  # png, svg or pdf
