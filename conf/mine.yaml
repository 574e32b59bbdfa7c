defaults:
  - _self_
  - data: auto
  - cli

run: null             # a folder that train wrote; by default a model is trained on the data
out: null             # FILE.jsonl, a line a document; by default fragments go to the terminal
fragments: null       # FILE.jsonl: the fragments as a corpus that train reads
split: valid          # of RotoWire or the simulated league
method: combined      # combined, or belz_kow: G-squared alone, with no model
sentences: threshold  # threshold, mean, or the baselines first and all
cells: pairwise       # belz_kow's data selection: pairwise, individual, or the baseline all
threshold: null       # for sentences; by default 0.5, and a G-squared of 20 for belz_kow
data_threshold: null  # for cells; by default 0.5, and a G-squared of 18 for belz_kow
labels: null          # FILE.jsonl of labelled documents, on which the thresholds are swept
sweep: null           # FILE.jsonl: the score of every threshold that was tried
associations: null    # FILE.jsonl: the data tokens and words that G-squared associates
documents: null       # a folder or a file of texts, to pair with the records in data.path
name: null            # the records' column of names; by default the one that the texts begin with
title: null           # the documents' column of titles; by default id
unsure: false         # mine the unsure pairs as well as the good ones
pairs: null           # FILE.jsonl: each record's document, score and verdict
seed: 0
device: auto          # of the model: auto, cpu, cuda or cuda:N
trust: null           # your modules that the run may import, such as houses or [houses,mine]
