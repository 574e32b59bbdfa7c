defaults:
  - _self_
  - cli

run: null    # a folder that train wrote
trust: null  # your modules that the run may import, such as houses or [houses,mine]
out: null    # a folder for the plots; by default RUN/plots
tag: null    # TAG or [TAG,TAG], whose phrases to draw; by default the eight most telling
format: png  # png, svg or pdf
device: cpu  # where the run is opened; drawing needs no GPU
