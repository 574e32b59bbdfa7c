# Sentences for python -m grounding.generate. docs/generation.md tells how to edit them.
method: paper

templates:
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  source: "fd46a5995541"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) blew out the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "2f21a59a542c"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  source: "ca866e3b6d8c"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  source: "ebd3fe4fe44f"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "b8cc63fcfc09"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Monday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "d33530d8ca98"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Thursday ."
  subject: "team"
  triggers: [", -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001"]
  source: "94cf60acd689"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Tuesday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "8b254c72917a"
- text: "The {team.CITY} {team.NAME} defeated the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "814273d56e46"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "74e0ca5bac57"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Wednesday ."
  subject: "team"
  source: "2e8932f89f87"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Friday ."
  subject: "team"
  triggers: [", -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001"]
  source: "7e4d18358a02"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  source: "a7215e31354c"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  source: "9b6ab74e8b94"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "c22b0a18c3b4"
- text: "{team.CITY} defeated {other team.CITY} {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "8830bff2690f"
- text: "{team.CITY} edged {other team.CITY} {other team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  source: "433f833ce4ee"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  source: "e54ddde0aec3"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "d187585af76f"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "5c5617e8c43d"
- text: "The {team.NAME} are now {team.WINS:words} - {team.LOSSES:words} ."
  subject: "team"
  triggers: [". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} recorded {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover -> game.DAY = 6 +- 0.001", "between -> game.DAY = 5 +- 0.001", "they -> game.DAY = 5 +- 0.001", "all -> game.DAY = 5 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} had {team.AST} assists and {team.TOV:words} turnovers between them all ."
  subject: "team"
  triggers: ["turnover -> game.DAY = 6 +- 0.001", "between -> game.DAY = 5 +- 0.001", "they -> game.DAY = 5 +- 0.001", "all -> game.DAY = 5 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "On Thursday , the {team.NAME} defeated the {other team.NAME} by {other team.AST} points ."
  subject: "team"
  triggers: [". -> game.DAY = 6 +- 0.001"]
  source: "ed784fef2ff3"
- text: "The {team.NAME} shot an impressive {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001", "the -> game.DAY = 6 +- 0.001", "floor -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
  source: "fd46a5995541"
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> game.DAY = 4 +- 0.001", "a -> game.DAY = 6 +- 0.001", "team -> game.DAY = 4 +- 0.001", ", -> game.DAY = 4 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001", "the -> game.DAY = 6 +- 0.001", "floor -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "On Sunday , the {team.NAME} routed the {other team.NAME} by 31 points ."
  subject: "team"
  source: "b4657db41c26"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001", "the -> game.DAY = 6 +- 0.001", "floor -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "{team.CITY} committed {team.TOV:words} turnovers ."
  subject: "team"
  triggers: ["turnover -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "On Monday , the {team.NAME} blew out the {other team.NAME} by 24 points ."
  subject: "team"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
  source: "f67d85a98cd8"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
- text: "On Tuesday , the {team.NAME} beat the {other team.NAME} by 8 points ."
  subject: "team"
  source: "e4c2c201eaf4"
- text: "On Monday , the {team.NAME} routed the {other team.NAME} by 41 points ."
  subject: "team"
  source: "94663ea3f70f"
- text: "On Friday , the {team.NAME} routed the {other team.NAME} by 59 points ."
  subject: "team"
  source: "ef311fba9d31"
- text: "On Friday , the {team.NAME} defeated the {other team.NAME} by seven points ."
  subject: "team"
  source: "a8967a9c6687"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
  source: "814273d56e46"
- text: "The {team.NAME} have {team.TOV:words} games left on their road trip ."
  subject: "team"
  source: "74e0ca5bac57"
- text: "On Sunday , the {team.NAME} beat the {other team.NAME} by three points ."
  subject: "team"
  source: "2380a8114ba3"
- text: "On Saturday , the {team.NAME} blew out the {other team.NAME} by 31 points ."
  subject: "team"
  source: "798def2644da"
- text: "On Friday , the {team.NAME} routed the {other team.NAME} by 21 points ."
  subject: "team"
  source: "f10f03a3cb13"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  source: "f10f03a3cb13"
- text: "On Saturday , the {team.NAME} routed the {other team.NAME} by 52 points ."
  subject: "team"
  source: "ca4c16d7eb9d"
- text: "The {team.NAME} shot an efficient {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
  source: "ca4c16d7eb9d"
- text: "On Tuesday , the {team.NAME} defeated the {other team.NAME} by 11 points ."
  subject: "team"
  source: "6b722c185c82"
- text: "{team.CITY} will be back at home next week ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001", "be -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001", "at -> game.DAY = 4 +- 0.001", "home -> game.DAY = 4 +- 0.001", "next -> game.DAY = 5 +- 0.001", "week -> game.DAY = 4 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} have two games left on their road trip ."
  subject: "team"
  source: "a7215e31354c"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001"]
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001"]
- text: "The {team.NAME} have 8 games left on their road trip ."
  subject: "team"
  source: "076a3ab48699"
- text: "The {team.NAME} have 14 games left on their road trip ."
  subject: "team"
- text: "The {team.NAME} have 10 games left on their road trip ."
  subject: "team"
  source: "a8967a9c6687"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  source: "2e8932f89f87"
- text: "The {team.NAME} have 5 games left on their road trip ."
  subject: "team"
  source: "d187585af76f"
- text: "The {team.NAME} have nine games left on their road trip ."
  subject: "team"
  source: "5c5617e8c43d"
- text: "The {team.NAME} have 3 games left on their road trip ."
  subject: "team"
  source: "7e4d18358a02"
- text: "Forward {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points ( {player.FGM:words} - {player.FGA} FG ) in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "d33530d8ca98"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.REB:words} steals ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "2f21a59a542c"
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "8830bff2690f"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "fbf87849beab"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebound and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "ca866e3b6d8c"
- text: "For {team.CITY} , guard {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "ebd3fe4fe44f"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "798def2644da"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "f10f03a3cb13"
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebound and {player.AST} assist ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "dd86a2c71295"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "dd86a2c71295"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["shoot -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
- text: "Reserve {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["shoot -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "0653584296aa"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "9b6ab74e8b94"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "b4657db41c26"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "2f21a59a542c"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "shoot -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "3f229790fcb0"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "076a3ab48699"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "94cf60acd689"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
- text: "Forward {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "ef311fba9d31"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "8b254c72917a"
- text: "For {team.CITY} , reserve {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "74e0ca5bac57"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "2e8932f89f87"
- text: "Center {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "2380a8114ba3"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "5c5617e8c43d"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebound ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "f10f03a3cb13"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "ca4c16d7eb9d"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "dd86a2c71295"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "fd46a5995541"
- text: "{player.PLAYER_NAME} also had {player.STL:words} steal in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} finished with {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} also had {player.STL:words} steals in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Reserve {player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "0653584296aa"
- text: "{player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} finished with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "d33530d8ca98"
- text: "Center {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "b4657db41c26"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "2f21a59a542c"
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "f67d85a98cd8"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "433f833ce4ee"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "5b35970697ce"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "94663ea3f70f"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "94663ea3f70f"
- text: "{player.PLAYER_NAME} scored {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "94663ea3f70f"
- text: "{player.PLAYER_NAME} added {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "ef311fba9d31"
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "a8967a9c6687"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "ca866e3b6d8c"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "e54ddde0aec3"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "74e0ca5bac57"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "2e8932f89f87"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "7e4d18358a02"
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.REB} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "c22b0a18c3b4"
- text: "{player.PLAYER_NAME} added {player.REB} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} missed eight games last season with a sore knee ."
  subject: "player"
  source: "8830bff2690f"
- text: "{player.PLAYER_NAME} missed 6 games last season with a sore ankle ."
  subject: "player"
  source: "433f833ce4ee"
- text: "{player.PLAYER_NAME} missed 9 games last season with a sore back ."
  subject: "player"
  source: "e4c2c201eaf4"
- text: "{player.PLAYER_NAME} missed 4 games last season with a sore ankle ."
  subject: "player"
  source: "b8cc63fcfc09"
- text: "He dished out 9 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "f2a035edde58"
- text: "The crowd was on edge all evening ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "It was the kind of night that fans will forget ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "It was the kind of night that fans will remember ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "The crowd was on edge all evening ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001", "all -> game.DAY = 5 +- 0.001"]
- text: "The coach was on edge all evening ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
  source: "94cf60acd689"
- text: "The crowd was on edge all evening ."
  subject: "game"
  triggers: ["all -> game.DAY = 5 +- 0.001"]
  source: "e4c2c201eaf4"
- text: "He dished out two assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "ca866e3b6d8c"
- text: "He dished out 4 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 2 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "f10f03a3cb13"
- text: "He dished out 4 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "ed784fef2ff3"

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
length: 144
