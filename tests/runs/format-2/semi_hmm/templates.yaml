# Sentences for python -m grounding.generate. See docs/reference/generation.md.
method: paper

templates:
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  triggers: ["( -> team.TOV.delta = -0.87 +- 4.968", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "5ac8f373168e"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) blew out the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "4a4c9eba855d"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) blew out the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "7ce3fdea6059"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "3a3738ca73a3"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", "route -> team.TOV.delta = 5.967 +- 7.724", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "e403fc82b2a7"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "6357a0bb1b6c"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "14b1b6925be9"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "87103c419987"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["( -> team.FG_PCT.delta = -0.08014 +- 3.715", ") -> team.AST.delta = 8.214 +- 8.062", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "5bfee60bebc1"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Monday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "b12f21fa6785"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Thursday ."
  subject: "team"
  triggers: ["back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "b8b59522274f"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Tuesday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "1dcad0441dd9"
- text: "The {team.CITY} {team.NAME} defeated the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["back -> team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "c90b61c792f0"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "5e032bea41b9"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Wednesday ."
  subject: "team"
  triggers: ["back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "47fc86cfb176"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Friday ."
  subject: "team"
  triggers: ["back -> other team.PTS = 100.2 +- 16.93", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "89663cee115f"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "af07201b3ed8"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "78a228a1f5d3"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "e356fec7b934"
- text: "{team.CITY} defeated {other team.CITY} {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "0072bac6faa7"
- text: "{team.CITY} edged {other team.CITY} {team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "85e2a0716298"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "c5f53ef99267"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "09d2748f2e2e"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 5.967 +- 7.724", "on -> team.PTS.delta = 20.81 +- 13.97"]
  source: "c6a0f70c729b"
- text: "The {team.NAME} are now {team.WINS:words} - {team.LOSSES:words} ."
  subject: "team"
  triggers: ["be -> team.AST = 25.98 +- 7.93", "now -> team.TOV = 12.56 +- 4.712"]
- text: "The {team.NAME} recorded {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover between -> team.WINS = 28.86 +- 12.94", "they all -> team.LOSSES = 24.15 +- 14.93"]
- text: "The {team.NAME} had {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover between -> team.WINS = 28.86 +- 12.94", "they all -> team.LOSSES = 24.15 +- 14.93"]
- text: "On Sunday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "route -> team.TOV.delta = 5.967 +- 7.724", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "77a9d5dbdbd4"
- text: "On Monday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "de67248ea714"
- text: "On Monday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "2f43b15459a2"
- text: "On Tuesday , the {team.NAME} beat the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "d216fe038b9b"
- text: "On Monday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "route -> team.TOV.delta = 5.967 +- 7.724", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "6703767a4b87"
- text: "On Friday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "route -> team.TOV.delta = 5.967 +- 7.724", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
- text: "On Friday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "b4a0f3c974da"
- text: "On Sunday , the {team.NAME} beat the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "3b0fdacfbea7"
- text: "On Saturday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "da15ef7e451c"
- text: "On Thursday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "617fe49f04a6"
- text: "On Saturday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "route -> team.TOV.delta = 5.967 +- 7.724", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "b6674c22b55f"
- text: "On Tuesday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.PTS.delta = 20.81 +- 13.97", "the -> other team.AST = 24.28 +- 5.236", "by -> team.FG_PCT.delta = 4.463 +- 6.501"]
  source: "79212bb374b9"
- text: "The {team.NAME} shot an impressive {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.FG_PCT = 45.06 +- 4.561", "floor -> game.DAY = 6 +- 0.001"]
  source: "5ac8f373168e"
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> team.FG_PCT = 48.63 +- 3.097", "a -> team.FG_PCT = 47.15 +- 5.196", "team -> team.FG_PCT = 48.83 +- 3.034", "collect -> team.REB = 46.52 +- 6.074"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "percent from -> team.WINS = 32.74 +- 14.05", "floor -> team.LOSSES = 32.78 +- 15.93"]
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.FG_PCT = 45.06 +- 4.561", "floor -> team.LOSSES = 32.78 +- 15.93"]
  source: "77a9d5dbdbd4"
- text: "{team.CITY} committed {team.TOV:words} turnovers ."
  subject: "team"
  triggers: ["commit -> team.TOV = 13.54 +- 3.902", "turnover -> team.LOSSES = 19.5 +- 13.43"]
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.LOSSES = 30.84 +- 13.73"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "percent from -> team.LOSSES = 30.84 +- 13.73"]
- text: "{team.CITY} committed {team.TOV:words} turnovers ."
  subject: "team"
  triggers: ["commit -> team.TOV = 13.54 +- 3.902", "turnover -> game.DAY = 4 +- 0.001"]
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.FG_PCT = 45.06 +- 4.561", "floor -> game.DAY = 6 +- 0.001"]
  source: "d216fe038b9b"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.WINS = 32.74 +- 14.05", "floor -> team.LOSSES = 32.78 +- 15.93"]
  source: "c90b61c792f0"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "percent from -> game.DAY = 6 +- 0.001"]
  source: "c5f53ef99267"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "percent from -> team.FG_PCT = 45.06 +- 4.561", "floor -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} shot an efficient {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.AST = 26.42 +- 6.243", "a -> team.FG_PCT = 47.15 +- 5.196", "percent from -> team.LOSSES = 30.84 +- 13.73"]
  source: "b6674c22b55f"
- text: "{team.CITY} will be back at home next week ."
  subject: "team"
  triggers: ["will -> team.PTS = 101.2 +- 20.74", "be -> team.PTS = 101.6 +- 20.99", "back -> team.PTS = 100.2 +- 16.93", "at home -> team.WINS = 34.18 +- 13", "next week -> team.LOSSES = 27.14 +- 12.09"]
- text: "The {team.NAME} have two games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "af07201b3ed8"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 23 +- 6.237", "their -> team.TOV = 14.5 +- 5.016", "next -> team.WINS = 33.58 +- 13.6", "game -> team.LOSSES = 38.28 +- 18.1"]
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 23 +- 6.237", "their -> team.TOV = 14.5 +- 5.016", "next -> team.WINS = 33.58 +- 13.6", "game -> team.LOSSES = 38.28 +- 18.1"]
- text: "The {team.NAME} have 8 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "8fbf7016bb13"
- text: "The {team.NAME} have 14 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
- text: "The {team.NAME} have 10 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "b4a0f3c974da"
- text: "The {team.NAME} have five games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "5e032bea41b9"
- text: "The {team.NAME} have 5 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "09d2748f2e2e"
- text: "The {team.NAME} have nine games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "c6a0f70c729b"
- text: "The {team.NAME} have 3 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.AST = 27.34 +- 6.893", "on -> team.WINS = 30.69 +- 11.24", "their -> team.LOSSES = 24.39 +- 15.76"]
  source: "89663cee115f"
- text: "Forward {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "fg -> player.START_POSITION = 1 +- 0.001", "in -> player.START_POSITION = 1 +- 0.001", "minute -> player.AST = 3.195 +- 2.049"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "fg -> player.AST = 3.224 +- 1.766", "in -> player.STL = 1.706 +- 1.014", "minute -> player.AST = 3.195 +- 2.049"]
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "point -> player.MIN = 35.33 +- 5.189", "fg -> player.AST = 3.224 +- 1.766", "in -> player.STL = 1.706 +- 1.014", "minute -> player.AST = 3.195 +- 2.049"]
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point -> player.PTS = 19.99 +- 4.659", "fg -> player.AST = 3.224 +- 1.766", "in -> player.STL = 1.706 +- 1.014", "minute -> player.AST = 3.195 +- 2.049"]
  source: "b12f21fa6785"
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "fg -> player.START_POSITION = 1 +- 0.001", "in -> player.START_POSITION = 1 +- 0.001", "minute -> player.AST = 3.195 +- 2.049"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
  source: "3a3738ca73a3"
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
  source: "0072bac6faa7"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
  source: "068b5e29ffe7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebound and {player.AST} assists ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["lead -> player.PTS = 27.76 +- 6.969", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.PTS = 19.99 +- 4.659"]
  source: "14b1b6925be9"
- text: "For {player.TEAM_CITY} , guard {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
  source: "87103c419987"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.REB = 6.806 +- 3.938", "steal -> player.AST = 3.201 +- 2.649"]
  source: "5bfee60bebc1"
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebound and {player.AST} assist ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
  source: "5a12144dd1f1"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189", "steal -> game.DAY = 1 +- 0.001"]
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point on -> player.PTS = 18.55 +- 4.158", "shoot -> player.AST = 2.923 +- 2.408"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> player.AST = 3.65 +- 2.421"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "rebound -> player.AST = 6.469 +- 3.994"]
- text: "Reserve {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point on -> player.PTS = 18.55 +- 4.158", "shoot -> player.AST = 2.923 +- 2.408"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
  source: "7ce3fdea6059"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "point -> player.MIN = 35.33 +- 5.189"]
  source: "3a3738ca73a3"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "score -> player.PTS = 18.4 +- 4.036", "point on -> player.PTS = 18.55 +- 4.158", "shoot -> player.AST = 2.923 +- 2.408"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.REB = 6.806 +- 3.938", "steal -> player.AST = 3.201 +- 2.649"]
  source: "de67248ea714"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
  source: "2f43b15459a2"
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "steal -> game.DAY = 1 +- 0.001"]
  source: "8fbf7016bb13"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189", "board -> player.AST = 3.65 +- 2.421"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
  source: "e403fc82b2a7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["point on -> player.PTS = 18.55 +- 4.158", "shoot -> player.AST = 2.923 +- 2.408"]
  source: "6357a0bb1b6c"
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> game.DAY = 1 +- 0.001"]
  source: "6357a0bb1b6c"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.REB = 6.806 +- 3.938", "rebound -> game.DAY = 2 +- 0.001"]
  source: "12325bcc0002"
- text: "Forward {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> player.AST = 3.201 +- 2.649"]
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "rebound -> game.DAY = 2 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.REB = 6.806 +- 3.938", "steal -> player.AST = 3.201 +- 2.649"]
  source: "1dcad0441dd9"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189", "rebound -> player.AST = 6.469 +- 3.994"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point on -> player.PTS = 18.55 +- 4.158", "shoot -> game.DAY = 5 +- 0.001"]
- text: "For {player.TEAM_CITY} , reserve {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.MIN = 35.33 +- 5.189"]
  source: "5e032bea41b9"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189"]
  source: "09d2748f2e2e"
- text: "Center {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> game.DAY = 1 +- 0.001"]
  source: "3b0fdacfbea7"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.47 +- 3.561", "point -> player.REB = 6.806 +- 3.938"]
  source: "c6a0f70c729b"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebound ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "rebound -> player.AST = 6.469 +- 3.994"]
  source: "9053759e6158"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "board -> player.AST = 3.65 +- 2.421"]
  source: "617fe49f04a6"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} rebounds ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
  source: "b6674c22b55f"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "point -> player.MIN = 35.33 +- 5.189", "steal -> game.DAY = 1 +- 0.001"]
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["lead -> player.FGM = 9.797 +- 2.349", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> player.AST = 3.65 +- 2.421"]
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} also had {player.STL:words} steal in {player.MIN} minutes ."
  subject: "player"
  triggers: ["also have -> player.STL = 2.147 +- 1.016", "steal in -> player.STL = 2.114 +- 1.021", "minute -> player.AST = 3.195 +- 2.049"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189"]
- text: "{player.PLAYER_NAME} finished with {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
- text: "{player.PLAYER_NAME} also had {player.STL:words} steals in {player.MIN} minutes ."
  subject: "player"
  triggers: ["also have -> player.STL = 2.147 +- 1.016", "steal in -> player.STL = 2.114 +- 1.021", "minute -> player.AST = 3.195 +- 2.049"]
- text: "Reserve {player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.REB = 6.806 +- 3.938"]
  source: "7ce3fdea6059"
- text: "{player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
- text: "Guard {player.PLAYER_NAME} finished with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189"]
  source: "b12f21fa6785"
- text: "{player.PLAYER_NAME} also had {player.STL:words} steal in {player.MIN} minutes ."
  subject: "player"
  triggers: ["also have -> player.STL = 2.147 +- 1.016", "steal in -> player.STL = 2.114 +- 1.021", "minute -> player.REB = 6.495 +- 3.019"]
- text: "Center {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189"]
  source: "77a9d5dbdbd4"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
  source: "3a3738ca73a3"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.MIN = 35.33 +- 5.189", "rebound -> player.AST = 6.469 +- 3.994"]
  source: "3a3738ca73a3"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
  source: "de67248ea714"
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
  source: "2f43b15459a2"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "point -> player.MIN = 35.33 +- 5.189"]
  source: "85e2a0716298"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189"]
  source: "e403fc82b2a7"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "point -> player.REB = 6.806 +- 3.938", "board -> game.DAY = 1 +- 0.001"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} scored {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} added {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point in -> player.PTS = 16.77 +- 3.751", "minute -> player.AST = 3.195 +- 2.049"]
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "rebound -> game.DAY = 2 +- 0.001"]
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189", "rebound -> game.DAY = 2 +- 0.001"]
  source: "b4a0f3c974da"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point -> player.PTS = 19.99 +- 4.659", "board -> player.AST = 3.65 +- 2.421"]
  source: "14b1b6925be9"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "point -> player.MIN = 35.33 +- 5.189"]
  source: "c5f53ef99267"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["score -> player.PTS = 18.4 +- 4.036", "point -> player.MIN = 35.33 +- 5.189"]
  source: "47fc86cfb176"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> game.DAY = 1 +- 0.001"]
  source: "c6a0f70c729b"
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.MIN = 35.33 +- 5.189"]
  source: "89663cee115f"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "point -> player.MIN = 35.33 +- 5.189", "board -> player.AST = 3.65 +- 2.421"]
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.75 +- 6.001", "point off -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} missed eight games last season with a sore knee ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "a -> game.DAY = 2 +- 0.001"]
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} missed 6 games last season with a sore ankle ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "a -> player.START_POSITION = 1 +- 0.001"]
  source: "85e2a0716298"
- text: "{player.PLAYER_NAME} missed 9 games last season with a sore back ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "a -> player.START_POSITION = 1 +- 0.001", "back -> game.DAY = 5 +- 0.001"]
  source: "d216fe038b9b"
- text: "{player.PLAYER_NAME} missed 4 games last season with a sore ankle ."
  subject: "player"
  triggers: ["with -> player.PTS = 25.18 +- 6.773", "a -> player.START_POSITION = 1 +- 0.001"]
  source: "5bfee60bebc1"

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
events: "team"
length: 144
