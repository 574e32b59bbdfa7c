defaults:
  - _self_
  - data: auto
  - model: null
  - cli

run: null        # a folder that train wrote
out: null        # FILE.txt, a line a document, or FILE.jsonl, with each value's cell; by default printed
split: test      # of RotoWire or the simulated league
method: null     # grounded, or paper; by default grounded, unless +exp names one of the paper's models
templates: null  # a YAML file to use in place of the run's own
length: 1.0      # of the grounded method's texts, where 1 is the mean of the training texts
device: auto     # auto, cpu, cuda or cuda:N; where the run is loaded, as generating needs no GPU
plan:            # of the paper's method; these are its steps for RotoWire
  - {table: team, sentences: 1, states: [team.PTS, other team.PTS]}
  - {table: team, sentences: 3, omits: [team.PTS, other team.PTS]}
  - {table: player, sentences: 10, by: player.PTS}
