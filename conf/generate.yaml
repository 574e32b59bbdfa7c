defaults:
  - _self_
  - data: auto
  - model: null
  - cli

run: null        # a folder that train wrote
out: null        # FILE.txt, a line a document, or FILE.jsonl with each value's cell; by default printed
split: test      # of RotoWire or the simulated league
templates: null  # a YAML file to use in place of the run's templates.yaml
length: 1.0      # of the grounded method's texts; 1 is the mean of the training texts
device: cpu      # where the run is loaded; generating itself uses the CPU
trust: null      # your modules that the run may import, such as houses or [houses,mine]
plan:            # the paper's steps for RotoWire; other tables, or null, get a general plan
  - table: team
    states: [team.NAME, other team.NAME, team.WINS, team.PTS, other team.PTS]
  - {table: team, sentences: 3, omits: [team.PTS, other team.PTS], numbers: 2}
  - {table: player, sentences: 10, by: player.PTS, states: [player.PLAYER_NAME, player.PTS], numbers: 4}
