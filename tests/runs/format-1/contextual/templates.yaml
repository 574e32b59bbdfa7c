# Sentences for python -m grounding.generate. docs/generation.md tells how to edit them.
method: grounded

templates:
- text: "The {team.NAME} had {team.AST} {assist|assists} and {team.TOV:words} {turnover|turnovers} between them all ."
  subject: "team"
  place: "later"
  weight: -0.85
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS >= 17", "team.LOSSES >= 8", "team.PTS >= 101", "team.WINS.delta < 0", "team.LOSSES.delta < 0", "team.PTS.delta >= 31", "team._position = 1"]
  place: "first"
  weight: -1.12
  source: "076a3ab48699"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS >= 17", "team.LOSSES >= 8", "team.PTS >= 101", "team.WINS.delta < 0", "team.LOSSES.delta > 0", "team.PTS.delta >= 31", "team._position = 1"]
  place: "first"
  weight: -1.12
  source: "fbf87849beab"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS >= 17", "team.LOSSES >= 8", "team.PTS >= 101", "team.WINS.delta < 0", "team.LOSSES.delta > 0", "team.PTS.delta >= 30", "team._position = 1"]
  place: "first"
  weight: -1.12
  source: "dd86a2c71295"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta < 0", "team.LOSSES.delta < 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.13
  source: "fd46a5995541"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.13
  source: "2f21a59a542c"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.13
  source: "ebd3fe4fe44f"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  place: "later"
  weight: -1.14
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  place: "later"
  weight: -1.22
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.WINS.delta > 0", "team.LOSSES.delta > 0", "team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.23
  source: "b8cc63fcfc09"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS >= 101", "team.PTS.delta >= 31", "team._position = 0"]
  place: "first"
  weight: -1.33
  source: "a7215e31354c"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 1"]
  place: "first"
  weight: -1.33
  source: "9b6ab74e8b94"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.33
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS >= 101", "team.PTS.delta >= 22", "team._position = 0"]
  place: "first"
  weight: -1.33
  source: "d187585af76f"
- text: "{team.CITY} committed {team.TOV:words} {turnover|turnovers} ."
  subject: "team"
  place: "later"
  weight: -1.39
- text: "{team.CITY} defeated {other team.CITY} {team.PTS:words} - {other team.PTS} on {game.DAY} ."
  subject: "team"
  when: ["team.PTS.delta > 0", "team._position = 0"]
  place: "first"
  weight: -1.69
  source: "8830bff2690f"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "2f21a59a542c"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.04
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.04
  source: "8b254c72917a"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1"]
  place: "later"
  weight: -0.04
  source: "ed784fef2ff3"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1", "player.PTS.overall_rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.08
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1"]
  place: "later"
  weight: -0.08
  source: "433f833ce4ee"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1"]
  place: "later"
  weight: -0.08
  source: "814273d56e46"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.AST.rank = 1", "player.AST.overall_rank = 1"]
  place: "later"
  weight: -0.08
  source: "e54ddde0aec3"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  place: "later"
  weight: -0.19
  source: "7e4d18358a02"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.19
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.19
  source: "b8cc63fcfc09"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.23
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.PTS.overall_rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.REB.rank = 1", "player.REB.overall_rank = 1"]
  place: "later"
  weight: -0.23
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  when: ["player.START_POSITION != null", "player.PTS.rank = 1", "player.PTS.overall_rank = 1"]
  place: "later"
  weight: -0.23
  source: "f67d85a98cd8"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 7"]
  place: "later"
  weight: -0.27
  source: "fd46a5995541"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 6"]
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 3"]
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 4"]
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 5"]
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 9"]
  place: "later"
  weight: -0.27
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} off the bench ."
  subject: "player"
  when: ["player.START_POSITION = null", "player.PTS <= 8"]
  place: "later"
  weight: -0.27
  source: "a8967a9c6687"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  place: "later"
  weight: -0.4
  source: "a8967a9c6687"
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.44
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.5
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} {point|points} , {player.REB} {rebound|rebounds} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION = F", "player.PTS.rank = 1"]
  place: "later"
  weight: -0.67
  source: "dd86a2c71295"
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.74
- text: "{player.PLAYER_NAME} had {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  place: "later"
  weight: -0.78
  source: "076a3ab48699"
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.85
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} finished with {player.PTS} {point|points} and {player.AST} {assist|assists} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.85
  source: "d33530d8ca98"
- text: "{player.PLAYER_NAME} finished with {player.PTS} {point|points} and {player.REB} {board|boards} ."
  subject: "player"
  place: "later"
  weight: -0.85
- text: "{player.PLAYER_NAME} finished with {player.PTS} {point|points} in {player.MIN} {minute|minutes} ."
  subject: "player"
  place: "later"
  weight: -0.9
- text: "{player.START_POSITION=\"Guard\"} {player.PLAYER_NAME} had {player.PTS} {point|points} , {player.AST} {assist|assists} and {player.STL:words} {steal|steals} ."
  subject: "player"
  when: ["player.START_POSITION = G"]
  place: "later"
  weight: -0.92
  source: "dd86a2c71295"
- text: "Forward {player.PLAYER_NAME} had {player.PTS} {point|points} ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} {minute|minutes} ."
  subject: "player"
  when: ["player.START_POSITION = F"]
  place: "later"
  weight: -1.03
- text: "He also grabbed {player.REB} {rebound|rebounds} ."
  subject: "player"
  place: "later"
  weight: -1.13
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} {point|points} and {player.REB} {rebound|rebounds} ."
  subject: "player"
  when: ["player.START_POSITION = F"]
  place: "later"
  weight: -1.16
  source: "ef311fba9d31"
- text: "He also grabbed {player.REB} {board|boards} ."
  subject: "player"
  place: "later"
  weight: -1.19
- text: "He dished out {player.AST} {assist|assists} as well ."
  subject: "player"
  place: "later"
  weight: -1.2

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
length: 144
plan:
  "team":
    mention: {"constant": 5.644}
    order: {"constant": 0.064}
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
    mention: {"constant": -2.951, "player.MIN": -0.0165, "player.PTS": 0.198, "player.FGM": 0.274, "player.FGA": -0.0547, "player.REB": -0.032, "player.AST": -0.0414, "team.PTS.delta > 0": -0.508, "player.START_POSITION = C": -0.403, "player.START_POSITION = null": 0.354, "player.PTS.rank = 1": 2.51, "player.FGM.rank = 1": 0.847, "player.FGA.rank = 1": 1.5}
    order: {"constant": 0.87, "player.MIN": -0.000747, "player.PTS": -0.00345, "player.FGM": -0.00514, "player.FGA": -0.00121, "player.REB": 0.00173, "player.STL": -0.00695, "team.PTS.delta > 0": -0.312, "player.PTS.rank = 1": -0.0567, "player.FGM.rank = 1": -0.0223, "player.AST.rank = 1": 0.0182, "player.STL.rank = 1": 0.0141}
    cells:
      "player.START_POSITION": {"constant": -2.571}
      "player.MIN": {"constant": -2.938, "player.MIN": 0.0409}
      "player.PTS": {"constant": 4.114, "player.PTS": 0.0411}
      "player.FGM": {"constant": -1.664}
      "player.FGA": {"constant": -1.861}
      "player.REB": {"constant": -0.453}
      "player.AST": {"constant": -0.489, "player.AST": 0.0666}
      "player.STL": {"constant": -2.206, "player.STL": 0.184, "player.STL = 0": -1.17}
  "game":
    mention: {"constant": 5.057}
    order: {"constant": 0.074}
    cells:
      "game.DAY": {"constant": 5.057}
