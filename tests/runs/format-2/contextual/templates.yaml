# Sentences for python -m grounding.generate. See docs/reference/generation.md.
method: grounded

templates:
- text: "The {team.NAME} had {team.AST} {assist|assists} and {team.TOV:words} {turnover|turnovers} between them all ."
  subject: "team"
  place: "later"
  weight: -0.86
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta < 0", "team.LOSSES.delta < 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.12
  source: "8fbf7016bb13"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta < 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.12
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta < 0", "team.LOSSES.delta < 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.13
  source: "5ac8f373168e"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.13
  source: "3a3738ca73a3"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.13
  source: "87103c419987"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  place: "later"
  weight: -1.17
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.23
  source: "5bfee60bebc1"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  place: "later"
  weight: -1.25
- text: "On {game.DAY} , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} {point|points} ."
  subject: "team"
  when: ["team.PTS.delta > 0"]
  place: "first"
  weight: -1.32
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.33
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.33
  source: "78a228a1f5d3"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.33
- text: "{team.CITY} committed {team.TOV:words} {turnover|turnovers} ."
  subject: "team"
  place: "later"
  weight: -1.39
- text: "On {game.DAY} , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} {point|points} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.47
  source: "b4a0f3c974da"
- text: "On {game.DAY} , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} {point|points} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.47
- text: "On {game.DAY} , the {team.NAME} beat the {other team.NAME} by {team.PTS.delta} {point|points} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.52
- text: "{team.CITY} defeated {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.69
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 36", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "5ac8f373168e"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 42", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "af07201b3ed8"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 28", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
  source: "af07201b3ed8"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 21", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 20", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 30", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "3a3738ca73a3"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 35", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 32", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "de67248ea714"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 21", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 29", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
  source: "8fbf7016bb13"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "e403fc82b2a7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 27", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "1dcad0441dd9"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1", "player.AST.rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "1dcad0441dd9"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 29", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "5e032bea41b9"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
  source: "89663cee115f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 23", "player.PTS.rank = 1", "player.AST.rank = 1"]
  place: "later"
  weight: -0.04
  source: "617fe49f04a6"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 25", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "79212bb374b9"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 33", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "4a4c9eba855d"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 23", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "e356fec7b934"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 26", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "3a3738ca73a3"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 26", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.08
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 21", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 35", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "8fbf7016bb13"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 30", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "068b5e29ffe7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 27", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "068b5e29ffe7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 25", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "b8b59522274f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 36", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "85e2a0716298"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 26", "player.PTS.rank = 1", "player.REB.rank = 1"]
  place: "later"
  weight: -0.08
  source: "85e2a0716298"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "d216fe038b9b"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 29", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 31", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "6357a0bb1b6c"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 45", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 38", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "b4a0f3c974da"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1", "player.AST.rank = 1"]
  place: "later"
  weight: -0.08
  source: "c90b61c792f0"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "c5f53ef99267"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 30", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "87103c419987"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 21", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 27", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.08
  source: "09d2748f2e2e"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "c6a0f70c729b"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 34", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "89663cee115f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 27", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "9053759e6158"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.PTS >= 44", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "b6674c22b55f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 34", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "7ce3fdea6059"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.19
  source: "89663cee115f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
  source: "b8b59522274f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 20", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
  source: "d216fe038b9b"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 30", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
  source: "6357a0bb1b6c"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 37", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
  source: "b4a0f3c974da"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 31", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "c90b61c792f0"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 22", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "14b1b6925be9"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 31", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "09d2748f2e2e"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "3b0fdacfbea7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 25", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.PTS >= 21", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "5bfee60bebc1"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 23", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.23
  source: "5ac8f373168e"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 20", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.23
  source: "78a228a1f5d3"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 24", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "b12f21fa6785"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 20", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "e356fec7b934"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 27", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "2f43b15459a2"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 25", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 26", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.26
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 7"]
  place: "later"
  weight: -0.29
  source: "5ac8f373168e"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 6"]
  place: "later"
  weight: -0.29
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 3"]
  place: "later"
  weight: -0.29
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 4"]
  place: "later"
  weight: -0.29
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 5"]
  place: "later"
  weight: -0.29
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 10"]
  place: "later"
  weight: -0.29
  source: "e403fc82b2a7"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 9"]
  place: "later"
  weight: -0.29
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 8"]
  place: "later"
  weight: -0.29
  source: "b4a0f3c974da"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 5"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 7"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 4"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 2"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 6"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 10"]
  place: "later"
  weight: -0.38
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 3"]
  place: "later"
  weight: -0.38
  source: "c90b61c792f0"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 8"]
  place: "later"
  weight: -0.38
  source: "14b1b6925be9"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.PTS <= 11"]
  place: "later"
  weight: -0.38
  source: "c6a0f70c729b"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  place: "later"
  weight: -0.4
  source: "b4a0f3c974da"
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.44
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  place: "later"
  weight: -0.48
  source: "3a3738ca73a3"
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} added {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.49
  source: "3a3738ca73a3"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.5
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  place: "later"
  weight: -0.53
  source: "14b1b6925be9"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.59
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.74
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  place: "later"
  weight: -0.78
  source: "8fbf7016bb13"
- text: "{player.PLAYER_NAME} added {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  place: "later"
  weight: -0.84
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.85
- text: "{player.PLAYER_NAME} finished with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.PTS >= 24"]
  place: "later"
  weight: -0.85
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} finished with {player.PTS} {point|points} in {player.MIN} {minute|minutes} ."
  subject: "player"
  when: ["player.PTS >= 26"]
  place: "later"
  weight: -0.9
  source: "4a4c9eba855d"
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.92
  source: "5a12144dd1f1"
- text: "Forward {player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  when: ["player.START_POSITION = F"]
  place: "later"
  weight: -1.03
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} added {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -1.03
- text: "He also grabbed {player.REB} {rebound|rebounds} ."
  subject: "player"
  place: "later"
  weight: -1.13
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION = F", "player.PTS >= 23"]
  place: "later"
  weight: -1.16
  source: "12325bcc0002"
- text: "He also grabbed {player.REB} {board|boards} ."
  subject: "player"
  place: "later"
  weight: -1.19
- text: "He dished out {player.AST} {assist|assists} as well ."
  subject: "player"
  place: "later"
  weight: -1.2
- text: "Forward {player.PLAYER_NAME} added {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  when: ["player.START_POSITION = F"]
  place: "later"
  weight: -1.24
  source: "12325bcc0002"
- text: "As {player.STL:words} team , {other team.CITY} collected {other team.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["team.REB.delta > 0", "player.STL = 1"]
  place: "later"
  weight: -3.31
  source: "e403fc82b2a7"

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
events: "team"
length: 144
plan:
  "team":
    mention: {"constant": 5.644}
    order: {"constant": 0.164, "team._position": -0.0479}
    cells:
      "team.WINS": {"constant": -0.768, "team.WINS": 0.0205}
      "team.LOSSES": {"constant": -0.4, "team.LOSSES": 0.0104}
      "team.PTS": {"constant": -1.469, "team.PTS": 0.0208}
      "team.FG_PCT": {"constant": 0.732, "team.FG_PCT": -0.0443}
      "team.REB": {"constant": -1.633}
      "team.AST": {"constant": -1.232}
      "team.TOV": {"constant": -1.019, "team.TOV": 0.0284}
      "team.PTS.delta": {"constant": -1.632}
  "player":
    mention: {"constant": -2.998, "player.MIN": -0.0211, "player.PTS": 0.188, "player.FGM": 0.28, "player.FGA": -0.0629, "player.AST": -0.0593, "player.START_POSITION = C": -0.378, "player.START_POSITION = null": 0.236, "player.PTS.rank = 1": 2.65, "player.FGM.rank = 1": 0.865, "player.FGA.rank = 1": 1.56}
    order: {"constant": 0.824, "player.MIN": -0.00119, "player.PTS": -0.00712, "player.FGM": -0.00799, "player.FGA": -0.00305, "player.REB": 0.0024, "player.STL": -0.0111, "player.START_POSITION = G": 0.0166, "player.START_POSITION = C": 0.0292, "player.START_POSITION = null": -0.0422, "player.PTS.rank = 1": -0.0316, "player.FGM.rank = 1": -0.0172, "player.REB.rank = 1": 0.0237, "player.AST.rank = 1": 0.0267, "player.STL.rank = 1": 0.0403}
    cells:
      "player.START_POSITION": {"constant": -2.571}
      "player.MIN": {"constant": -2.572, "player.MIN": 0.0307}
      "player.PTS": {"constant": 4.107, "player.PTS": 0.0413}
      "player.FGM": {"constant": -1.687}
      "player.FGA": {"constant": -1.857}
      "player.REB": {"constant": -0.447}
      "player.AST": {"constant": -0.478, "player.AST": 0.0651}
      "player.STL": {"constant": -1.716, "player.STL = 0": -1.48}
  "game":
    mention: {"constant": 5.057}
    order: {"constant": 0.074}
    cells:
      "game.DAY": {"constant": 5.057}
