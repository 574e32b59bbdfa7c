defaults:
  - _self_
  - data: auto
  - cli

output: null  # what to score: the FILE.jsonl of align, check, mine or generate, or a FILE.txt of texts
labels: null  # FILE.jsonl; with none, the texts' mean score and errors are given
by: null      # with no labels: the column that names each text's generator
glossary: null  # FILE.yaml: what keys and codes mean, and their units
run: null     # extracts the records of texts; with no output, its own alignments or flags are scored
split: null   # of RotoWire or the simulated league; by default valid for alignments, else test
out: null     # FILE.json; by default the scores are printed
device: auto  # auto, cpu, cuda or cuda:N
encoder: null # the open model's pretrained encoder: a name on the model hub, or a folder
trust: null   # your modules that the run may import, such as houses or [houses,mine]
synonyms:     # tags that count as another one; these are RotoWire's
  always:
    player.FIRST_NAME: player.PLAYER_NAME
    player.SECOND_NAME: player.PLAYER_NAME
    player.TEAM_CITY: team.CITY
  for_words:
    player.OREB: player.REB
    player.DREB: player.REB
