# Sentences for python -m grounding.generate. docs/generation.md tells how to edit them.
method: paper

templates:
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) blew out the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  triggers: ["( -> team.WINS = 45.08 +- 7.293", "on -> team.PTS = 118.5 +- 15.49"]
  source: "0653584296aa"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
  triggers: ["on -> other team.PTS = 118.5 +- 15.49"]
  source: "4ad76e4cd579"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  triggers: ["( -> team.WINS = 45.08 +- 7.293", "on -> team.PTS = 118.5 +- 15.49"]
  source: "ebd3fe4fe44f"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["on -> team.PTS = 118.5 +- 15.49"]
  source: "b8cc63fcfc09"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
  triggers: ["on -> team.PTS = 118.5 +- 15.49"]
  source: "dd86a2c71295"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Monday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 10.66 +- 3.438"]
  source: "d33530d8ca98"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Thursday ."
  subject: "team"
  triggers: ["back -> other team.PTS = 91.12 +- 9.137"]
  source: "94cf60acd689"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Tuesday ."
  subject: "team"
  triggers: ["the -> team.TOV.delta = -2.756 +- 4.374", "back -> other team.PTS = 91.12 +- 9.137", "on -> team.PTS = 118.5 +- 15.49"]
  source: "8b254c72917a"
- text: "The {team.CITY} {team.NAME} defeated the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["the -> team.TOV.delta = -2.756 +- 4.374", "back -> team.PTS = 91.12 +- 9.137"]
  source: "814273d56e46"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 10.66 +- 3.438", "on -> team.PTS = 118.5 +- 15.49"]
  source: "74e0ca5bac57"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Wednesday ."
  subject: "team"
  triggers: ["the -> team.TOV.delta = -2.756 +- 4.374", "back -> team.PTS = 91.12 +- 9.137"]
  source: "2e8932f89f87"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {team.PTS:words} - {other team.PTS} , back on Friday ."
  subject: "team"
  triggers: ["on -> team.PTS = 118.5 +- 15.49"]
  source: "7e4d18358a02"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  triggers: ["on -> other team.PTS = 118.5 +- 15.49"]
  source: "a7215e31354c"
- text: "{team.CITY} defeated {other team.CITY} {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["on -> other team.PTS = 118.5 +- 15.49"]
  source: "8830bff2690f"
- text: "{team.CITY} edged {other team.CITY} {team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  triggers: ["on -> other team.PTS = 118.5 +- 15.49"]
  source: "433f833ce4ee"
- text: "{team.CITY} beat {other team.CITY} {team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  triggers: ["on -> team.PTS = 118.5 +- 15.49"]
  source: "e54ddde0aec3"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 10.66 +- 3.438"]
  source: "d187585af76f"
- text: "{team.CITY} routed {other team.CITY} {team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  triggers: ["route -> team.TOV.delta = 10.66 +- 3.438"]
  source: "5c5617e8c43d"
- text: "The {team.NAME} are now {team.WINS:words} - {team.LOSSES:words} ."
  subject: "team"
  triggers: ["now -> team.WINS = 33.86 +- 13.15"]
- text: "The {team.NAME} recorded {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover between -> team.TOV = 15.06 +- 4.72", "they all -> team.TOV = 15.04 +- 4.753"]
- text: "The {team.NAME} had {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover between -> team.TOV = 15.06 +- 4.72", "they all -> team.TOV = 15.04 +- 4.753"]
- text: "On Sunday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "route -> team.TOV.delta = 10.66 +- 3.438", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "b4657db41c26"
- text: "On Monday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21", "point -> team.PTS.delta = 26.5 +- 12.57"]
  source: "3f229790fcb0"
- text: "On Monday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "f67d85a98cd8"
- text: "On Tuesday , the {team.NAME} beat the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "e4c2c201eaf4"
- text: "On Monday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "route -> team.TOV.delta = 10.66 +- 3.438", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "94663ea3f70f"
- text: "On Friday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "route -> team.TOV.delta = 10.66 +- 3.438", "by -> team.PTS.delta = 26.39 +- 16.21"]
- text: "On Friday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "a8967a9c6687"
- text: "On Sunday , the {team.NAME} beat the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "2380a8114ba3"
- text: "On Saturday , the {team.NAME} blew out the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "798def2644da"
- text: "On Thursday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "ed784fef2ff3"
- text: "On Saturday , the {team.NAME} routed the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "route -> team.TOV.delta = 10.66 +- 3.438", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "ca4c16d7eb9d"
- text: "On Tuesday , the {team.NAME} defeated the {other team.NAME} by {team.PTS.delta} points ."
  subject: "team"
  triggers: ["on -> team.WINS.delta = 0.3329 +- 23.42", "the -> team.TOV.delta = -2.756 +- 4.374", "by -> team.PTS.delta = 26.39 +- 16.21"]
  source: "6b722c185c82"
- text: "The {team.NAME} shot an impressive {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417"]
  source: "fd46a5995541"
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> team.LOSSES = 34.53 +- 3.094", "collect -> team.REB = 46.46 +- 6.113"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "percent from -> team.FG_PCT = 45.15 +- 4.196", "floor -> team.FG_PCT = 44.08 +- 3.53"]
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> team.FG_PCT = 48.99 +- 2.584", "collect -> team.REB = 46.46 +- 6.113"]
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "percent from -> team.FG_PCT = 45.15 +- 4.196", "floor -> team.FG_PCT = 44.08 +- 3.53"]
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> team.FG_PCT = 48.99 +- 2.584", "a -> team.FG_PCT = 46.73 +- 5.445", "collect -> team.REB = 46.46 +- 6.113"]
  source: "c22b0a18c3b4"
- text: "{team.CITY} committed {team.TOV:words} turnovers ."
  subject: "team"
  triggers: ["commit -> team.TOV = 13.59 +- 3.925", "turnover -> team.TOV = 13.17 +- 3.739"]
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "percent from -> team.FG_PCT = 45.15 +- 4.196"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "percent from -> team.FG_PCT = 45.15 +- 4.196"]
  source: "f67d85a98cd8"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "percent from -> team.FG_PCT = 45.15 +- 4.196"]
- text: "The {team.NAME} shot an efficient {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["shot -> team.FG_PCT = 45.14 +- 4.417", "a -> team.FG_PCT = 46.73 +- 5.445", "percent from -> team.FG_PCT = 45.15 +- 4.196"]
  source: "ca4c16d7eb9d"
- text: "{team.CITY} will be back at home next week ."
  subject: "team"
  triggers: ["will -> team.REB = 47.04 +- 3.401", "at home -> team.REB = 47.28 +- 2.983", "next week -> team.REB = 47.28 +- 2.983"]
- text: "The {team.NAME} have two games left on their road trip ."
  subject: "team"
  triggers: ["have -> team.PTS = 139.1 +- 9.401", "game -> team.PTS = 136 +- 10.27", "on -> team.PTS = 118.5 +- 15.49", "their -> team.PTS = 134.6 +- 9.574"]
  source: "a7215e31354c"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 22.3 +- 6.104", "their -> team.REB = 35 +- 2.682", "next -> team.REB = 33.65 +- 2.298", "game -> team.REB = 34.77 +- 2.648"]
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 22.3 +- 6.104", "their -> team.AST = 19.11 +- 6.009", "next -> team.TOV = 20.29 +- 1", "game -> team.TOV = 20.26 +- 1"]
  source: "c22b0a18c3b4"
- text: "The {team.NAME} have 8 games left on their road trip ."
  subject: "team"
  triggers: ["have -> team.PTS = 139.1 +- 9.401", "game -> team.PTS = 136 +- 10.27", "on -> team.PTS = 118.5 +- 15.49", "their -> team.PTS = 134.6 +- 9.574"]
  source: "076a3ab48699"
- text: "{team.CITY} will be back at home next week ."
  subject: "team"
  triggers: ["will -> team.PTS = 87.02 +- 8.135", "at home -> team.PTS = 87 +- 8.13", "next week -> team.PTS = 87 +- 8.131"]
- text: "The {team.NAME} have 14 games left on their road trip ."
  subject: "team"
  triggers: ["have -> team.AST = 31.66 +- 3.112", "game -> team.PTS = 136 +- 10.27", "on -> team.PTS = 118.5 +- 15.49", "their -> team.PTS = 134.6 +- 9.574"]
  source: "4ad76e4cd579"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> team.WINS = 29.48 +- 15.07", "their -> team.WINS = 17.44 +- 3.386", "next -> team.LOSSES = 53.28 +- 2.622", "game -> team.LOSSES = 52.9 +- 2.222"]
  source: "ef311fba9d31"
- text: "The {team.NAME} have 10 games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.LOSSES = 52.9 +- 2.222", "on -> team.PTS = 118.5 +- 15.49", "their -> team.PTS = 134.6 +- 9.574"]
  source: "a8967a9c6687"
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> team.WINS = 29.48 +- 15.07", "their -> team.WINS = 17.44 +- 3.386", "game -> team.LOSSES = 52.9 +- 2.222"]
  source: "814273d56e46"
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> team.WINS = 29.48 +- 15.07", "next -> team.LOSSES = 53.28 +- 2.622", "game -> team.LOSSES = 52.9 +- 2.222"]
  source: "ebd3fe4fe44f"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 22.3 +- 6.104", "next -> team.TOV = 20.29 +- 1", "game -> team.TOV = 20.26 +- 1"]
  source: "74e0ca5bac57"
- text: "The {team.NAME} have five games left on their road trip ."
  subject: "team"
  triggers: ["game -> team.FG_PCT = 53.91 +- 1"]
  source: "74e0ca5bac57"
- text: "The {team.NAME} have 5 games left on their road trip ."
  subject: "team"
  triggers: ["have -> team.PTS = 139.1 +- 9.401", "game -> team.PTS = 136 +- 10.27", "on -> team.PTS = 118.5 +- 15.49", "their -> team.PTS = 134.6 +- 9.574"]
  source: "d187585af76f"
- text: "The {team.NAME} have nine games left on their road trip ."
  subject: "team"
  triggers: ["have -> team.AST = 31.66 +- 3.112", "game -> team.REB = 34.77 +- 2.648", "on -> team.REB = 37.7 +- 1.387", "their -> team.REB = 35 +- 2.682"]
  source: "5c5617e8c43d"
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> team.AST = 22.3 +- 6.104", "their -> team.REB = 35 +- 2.682", "next -> team.REB = 33.65 +- 2.298", "game -> team.REB = 34.77 +- 2.648"]
  source: "ed784fef2ff3"
- text: "Forward {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.MIN = 35.71 +- 4.485"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031"]
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.MIN = 35.71 +- 4.485"]
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.FGA = 10.23 +- 1.037"]
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.FGA = 10.23 +- 1.037"]
  source: "d33530d8ca98"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.MIN = 36.6 +- 4.004"]
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "2f21a59a542c"
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654", "steal -> player.MIN = 31.42 +- 6.584"]
  source: "8830bff2690f"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236"]
  source: "fbf87849beab"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebound and {player.AST} assists ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.FGA = 10.23 +- 1.037"]
  source: "8b254c72917a"
- text: "For {player.TEAM_CITY} , guard {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236", "point -> player.REB = 6.915 +- 3.654"]
  source: "ebd3fe4fe44f"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.MIN = 36.6 +- 4.004", "in -> player.MIN = 35.71 +- 4.485"]
  source: "ebd3fe4fe44f"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.REB} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236", "steal -> player.MIN = 31.42 +- 6.584"]
  source: "798def2644da"
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["fg -> player.FGA = 13.42 +- 4.031", "in -> player.MIN = 35.71 +- 4.485"]
  source: "5c5617e8c43d"
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebound and {player.AST} assist ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236"]
  source: "dd86a2c71295"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "dd86a2c71295"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGA = 14.73 +- 1"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["rebound -> player.AST = 6.872 +- 3.684"]
- text: "Reserve {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGA = 14.73 +- 1", "shoot -> player.MIN = 26.23 +- 1.056"]
  source: "0653584296aa"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "For {player.TEAM_CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236"]
  source: "0653584296aa"
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGA = 14.73 +- 1", "shoot -> player.MIN = 26.23 +- 1.056"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "d33530d8ca98"
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["rebound -> player.REB = 3.965 +- 1.932"]
  source: "2f21a59a542c"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGM = 6.642 +- 1", "shoot -> player.FGA = 14.25 +- 1.394"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "3f229790fcb0"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734", "point -> player.REB = 6.915 +- 3.654"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "076a3ab48699"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGM = 6.642 +- 1"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGM = 6.642 +- 1", "shoot -> player.MIN = 26.23 +- 1.056"]
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["point on -> player.FGM = 7.956 +- 1.583"]
  source: "4ad76e4cd579"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["rebound -> player.AST = 6.872 +- 3.684"]
- text: "Forward {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "ef311fba9d31"
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "a8967a9c6687"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "8b254c72917a"
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGM = 6.642 +- 1", "shoot -> player.FGA = 14.25 +- 1.394"]
- text: "For {player.TEAM_CITY} , reserve {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236", "point -> player.REB = 6.915 +- 3.654"]
  source: "74e0ca5bac57"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734", "rebound -> player.AST = 6.872 +- 3.684"]
  source: "d187585af76f"
- text: "Center {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "2380a8114ba3"
- text: "Reserve {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["of -> player.FGM = 6.642 +- 1", "shoot -> player.MIN = 26.23 +- 1.056"]
  source: "798def2644da"
- text: "For {player.TEAM_CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["contribute -> player.PTS = 18.09 +- 2.236"]
  source: "5c5617e8c43d"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebound ."
  subject: "player"
  triggers: ["rebound -> player.AST = 6.872 +- 3.684"]
  source: "f10f03a3cb13"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["add -> player.PTS = 10.78 +- 3.003"]
  source: "f10f03a3cb13"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} rebounds ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734"]
  source: "ca4c16d7eb9d"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["steal -> player.MIN = 31.42 +- 6.584"]
  source: "dd86a2c71295"
- text: "{player.SECOND_NAME} also had {player.STL:words} steal in {player.MIN} minutes ."
  subject: "player"
  triggers: ["also have -> player.STL = 2.105 +- 1.021", "steal in -> player.STL = 2.105 +- 1.018"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "f2a035edde58"
- text: "{player.SECOND_NAME} also had {player.STL:words} steals in {player.MIN} minutes ."
  subject: "player"
  triggers: ["also have -> player.STL = 2.105 +- 1.021", "steal in -> player.STL = 2.105 +- 1.018"]
- text: "Reserve {player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "0653584296aa"
- text: "Guard {player.PLAYER_NAME} finished with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734", "point -> player.REB = 6.915 +- 3.654"]
  source: "d33530d8ca98"
- text: "Center {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "b4657db41c26"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["rebound -> player.AST = 6.872 +- 3.684"]
  source: "2f21a59a542c"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
  source: "3f229790fcb0"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "433f833ce4ee"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "5b35970697ce"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
  source: "94663ea3f70f"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["with -> player.PTS = 26.16 +- 6.734", "rebound -> player.AST = 6.872 +- 3.684"]
  source: "ef311fba9d31"
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: ["rebound -> player.AST = 6.872 +- 3.684"]
  source: "a8967a9c6687"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.AST = 3.194 +- 2.083"]
  source: "ca866e3b6d8c"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["point -> player.REB = 6.915 +- 3.654"]
  source: "e54ddde0aec3"
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.FGM = 2.505 +- 1", "bench -> player.FGA = 5.634 +- 1.744"]
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.REB = 2.175 +- 1", "bench -> player.AST = 1.379 +- 1"]
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["bench -> player.AST = 1.379 +- 1"]
  source: "f2a035edde58"
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.FGM = 2.505 +- 1", "bench -> player.FGA = 5.634 +- 1.744"]
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.PTS = 5.937 +- 2.148", "bench -> player.AST = 1.379 +- 1"]
  source: "2f21a59a542c"
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.REB = 2.175 +- 1", "bench -> player.AST = 1.379 +- 1"]
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["point off -> player.PTS = 5.937 +- 2.148", "bench -> player.AST = 1.379 +- 1"]
- text: "{player.PLAYER_NAME} missed eight games last season with a sore knee ."
  subject: "player"
  triggers: ["game -> player.FGA = 18.98 +- 1", "with -> player.FGA = 18.98 +- 1", "a -> player.FGA = 18.98 +- 1"]
  source: "8830bff2690f"
- text: "{player.PLAYER_NAME} missed 6 games last season with a sore ankle ."
  subject: "player"
  triggers: ["game -> player.FGA = 18.98 +- 1", "with -> player.FGA = 18.98 +- 1", "a -> player.FGA = 18.98 +- 1"]
  source: "433f833ce4ee"
- text: "{player.PLAYER_NAME} missed 9 games last season with a sore back ."
  subject: "player"
  triggers: ["game -> player.FGA = 18.98 +- 1", "with -> player.FGA = 18.98 +- 1", "a -> player.FGA = 18.98 +- 1"]
  source: "e4c2c201eaf4"
- text: "{player.PLAYER_NAME} missed 4 games last season with a sore ankle ."
  subject: "player"
  triggers: ["game -> player.FGA = 18.98 +- 1", "with -> player.FGA = 18.98 +- 1", "a -> player.FGA = 18.98 +- 1"]
  source: "b8cc63fcfc09"

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
length: 144
