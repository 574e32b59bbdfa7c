# Sentences for python -m grounding.generate. See docs/reference/generation.md.
method: paper

templates:
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  source: "5ac8f373168e"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) blew out the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "3a3738ca73a3"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) routed the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Sunday ."
  subject: "team"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) edged the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Thursday ."
  subject: "team"
  source: "14b1b6925be9"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) defeated the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  source: "87103c419987"
- text: "The {team.CITY} {team.NAME} ( {team.WINS:words} - {team.LOSSES:words} ) beat the {other team.CITY} {other team.NAME} ( {other team.WINS:words} - {other team.LOSSES:words} ) {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "5bfee60bebc1"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Monday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "b12f21fa6785"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Thursday ."
  subject: "team"
  triggers: [", -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001"]
  source: "b8b59522274f"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Tuesday ."
  subject: "team"
  source: "1dcad0441dd9"
- text: "The {team.CITY} {team.NAME} defeated the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "c90b61c792f0"
- text: "The {team.CITY} {team.NAME} routed the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Saturday ."
  subject: "team"
  triggers: ["back -> game.DAY = 5 +- 0.001"]
  source: "5e032bea41b9"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Wednesday ."
  subject: "team"
  source: "47fc86cfb176"
- text: "The {team.CITY} {team.NAME} beat the {other team.CITY} {other team.NAME} , {other team.PTS:words} - {other team.PTS} , back on Friday ."
  subject: "team"
  triggers: [", -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001"]
  source: "89663cee115f"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  source: "af07201b3ed8"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Tuesday ."
  subject: "team"
  source: "78a228a1f5d3"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "e356fec7b934"
- text: "{team.CITY} defeated {other team.CITY} {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "0072bac6faa7"
- text: "{team.CITY} edged {other team.CITY} {other team.PTS:words} - {other team.PTS} on Saturday ."
  subject: "team"
  source: "85e2a0716298"
- text: "{team.CITY} beat {other team.CITY} {other team.PTS:words} - {other team.PTS} on Wednesday ."
  subject: "team"
  source: "c5f53ef99267"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Friday ."
  subject: "team"
  source: "09d2748f2e2e"
- text: "{team.CITY} routed {other team.CITY} {other team.PTS:words} - {other team.PTS} on Monday ."
  subject: "team"
  source: "c6a0f70c729b"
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
  source: "617fe49f04a6"
- text: "The {team.NAME} shot an impressive {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001", "the -> game.DAY = 6 +- 0.001", "floor -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
  source: "5ac8f373168e"
- text: "As a team , {team.CITY} collected {team.REB} rebounds ."
  subject: "team"
  triggers: ["as -> game.DAY = 4 +- 0.001", "a -> game.DAY = 6 +- 0.001", "team -> game.DAY = 4 +- 0.001", ", -> game.DAY = 4 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001", "the -> game.DAY = 6 +- 0.001", "floor -> game.DAY = 6 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "On Sunday , the {team.NAME} routed the {other team.NAME} by 31 points ."
  subject: "team"
  source: "77a9d5dbdbd4"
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
  source: "de67248ea714"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the floor ."
  subject: "team"
  source: "2f43b15459a2"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
- text: "On Tuesday , the {team.NAME} beat the {other team.NAME} by 8 points ."
  subject: "team"
  source: "d216fe038b9b"
- text: "On Monday , the {team.NAME} routed the {other team.NAME} by 41 points ."
  subject: "team"
  source: "6703767a4b87"
- text: "On Friday , the {team.NAME} defeated the {other team.NAME} by seven points ."
  subject: "team"
  source: "b4a0f3c974da"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the floor ."
  subject: "team"
  source: "c90b61c792f0"
- text: "The {team.NAME} have {team.TOV:words} games left on their road trip ."
  subject: "team"
  source: "5e032bea41b9"
- text: "On Sunday , the {team.NAME} beat the {other team.NAME} by three points ."
  subject: "team"
  source: "3b0fdacfbea7"
- text: "On Saturday , the {team.NAME} blew out the {other team.NAME} by 31 points ."
  subject: "team"
  source: "da15ef7e451c"
- text: "On Friday , the {team.NAME} routed the {other team.NAME} by 21 points ."
  subject: "team"
  source: "9053759e6158"
- text: "The {team.NAME} shot {team.FG_PCT} percent from the field ."
  subject: "team"
  source: "9053759e6158"
- text: "On Saturday , the {team.NAME} routed the {other team.NAME} by 52 points ."
  subject: "team"
  source: "b6674c22b55f"
- text: "The {team.NAME} shot an efficient {team.FG_PCT} percent from the field ."
  subject: "team"
  source: "b6674c22b55f"
- text: "On Tuesday , the {team.NAME} defeated the {other team.NAME} by 11 points ."
  subject: "team"
  source: "79212bb374b9"
- text: "The {team.NAME} shot a dismal {team.FG_PCT} percent from the field ."
  subject: "team"
  triggers: ["percent -> game.DAY = 6 +- 0.001", "from -> game.DAY = 6 +- 0.001"]
  source: "79212bb374b9"
- text: "{team.CITY} will be back at home next week ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001", "be -> game.DAY = 4 +- 0.001", "back -> game.DAY = 5 +- 0.001", "at -> game.DAY = 4 +- 0.001", "home -> game.DAY = 4 +- 0.001", "next -> game.DAY = 5 +- 0.001", "week -> game.DAY = 4 +- 0.001", ". -> game.DAY = 6 +- 0.001"]
- text: "The {team.NAME} have two games left on their road trip ."
  subject: "team"
  source: "af07201b3ed8"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001"]
- text: "The {team.NAME} have 8 games left on their road trip ."
  subject: "team"
  source: "8fbf7016bb13"
- text: "The {team.NAME} have 14 games left on their road trip ."
  subject: "team"
- text: "The {team.NAME} have 10 games left on their road trip ."
  subject: "team"
  source: "b4a0f3c974da"
- text: "The {team.NAME} will travel before their next game ."
  subject: "team"
  source: "87103c419987"
- text: "The {team.NAME} will rest before their next game ."
  subject: "team"
  triggers: ["will -> game.DAY = 5 +- 0.001"]
  source: "5e032bea41b9"
- text: "The {team.NAME} have 5 games left on their road trip ."
  subject: "team"
  source: "09d2748f2e2e"
- text: "The {team.NAME} have nine games left on their road trip ."
  subject: "team"
  source: "c6a0f70c729b"
- text: "The {team.NAME} have 3 games left on their road trip ."
  subject: "team"
  source: "89663cee115f"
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
  source: "b12f21fa6785"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.REB:words} steals ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "3a3738ca73a3"
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "0072bac6faa7"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assist ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "068b5e29ffe7"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebound and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "14b1b6925be9"
- text: "For {team.CITY} , guard {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "87103c419987"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "da15ef7e451c"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "9053759e6158"
- text: "For {team.CITY} , forward {player.PLAYER_NAME} contributed {player.PTS} points , {player.REB} rebound and {player.AST} assist ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "5a12144dd1f1"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "5a12144dd1f1"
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
  source: "7ce3fdea6059"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "78a228a1f5d3"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "77a9d5dbdbd4"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "3a3738ca73a3"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points on {player.FGM:words} - of - {player.FGA:words} shooting ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "shoot -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "de67248ea714"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "8fbf7016bb13"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.REB} rebounds and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "b8b59522274f"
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
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} scored {player.PTS} points , {player.AST} assists and {player.AST:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "1dcad0441dd9"
- text: "For {team.CITY} , reserve {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "5e032bea41b9"
- text: "{player.PLAYER_NAME} added {player.PTS} points , {player.AST} assists and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "47fc86cfb176"
- text: "Center {player.PLAYER_NAME} added {player.PTS} points , {player.AST} assist and {player.STL:words} steals ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "3b0fdacfbea7"
- text: "For {team.CITY} , {player.PLAYER_NAME} contributed {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "c6a0f70c729b"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.REB} rebound ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "9053759e6158"
- text: "{player.PLAYER_NAME} led the {team.NAME} with {player.PTS} points and {player.AST} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "b6674c22b55f"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points , {player.AST} assists and {player.STL:words} steal ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "5a12144dd1f1"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "5ac8f373168e"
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
  source: "7ce3fdea6059"
- text: "{player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Guard {player.PLAYER_NAME} finished with {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "b12f21fa6785"
- text: "Center {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "77a9d5dbdbd4"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "3a3738ca73a3"
- text: "Reserve {player.PLAYER_NAME} had {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "2f43b15459a2"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assist ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "85e2a0716298"
- text: "Guard {player.PLAYER_NAME} scored {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "e403fc82b2a7"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} board ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} scored {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "6703767a4b87"
- text: "{player.PLAYER_NAME} added {player.PTS} points in {player.MIN} minutes ."
  subject: "player"
  triggers: ["minute -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "Forward {player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "12325bcc0002"
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "b4a0f3c974da"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "14b1b6925be9"
- text: "Guard {player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["guard -> player.START_POSITION = 0 +- 0.001", "assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "c5f53ef99267"
- text: "{player.PLAYER_NAME} added {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "5e032bea41b9"
- text: "{player.PLAYER_NAME} scored {player.PTS} points and {player.REB} rebounds ."
  subject: "player"
  triggers: [". -> player.START_POSITION = 3 +- 0.001"]
  source: "47fc86cfb176"
- text: "{player.PLAYER_NAME} finished with {player.PTS} points and {player.REB} boards ."
  subject: "player"
  triggers: ["board -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.PTS} points and {player.AST} assists ."
  subject: "player"
  triggers: ["assist -> player.START_POSITION = 2 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "89663cee115f"
- text: "{player.PLAYER_NAME} had {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} added {player.PTS} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} had {player.REB} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
  source: "e356fec7b934"
- text: "{player.PLAYER_NAME} added {player.REB} points off the bench ."
  subject: "player"
  triggers: ["off -> player.START_POSITION = 3 +- 0.001", "the -> player.START_POSITION = 3 +- 0.001", "bench -> player.START_POSITION = 3 +- 0.001", ". -> player.START_POSITION = 3 +- 0.001"]
- text: "{player.PLAYER_NAME} missed eight games last season with a sore knee ."
  subject: "player"
  source: "0072bac6faa7"
- text: "{player.PLAYER_NAME} missed 6 games last season with a sore ankle ."
  subject: "player"
  source: "85e2a0716298"
- text: "{player.PLAYER_NAME} missed 9 games last season with a sore back ."
  subject: "player"
  source: "d216fe038b9b"
- text: "{player.PLAYER_NAME} missed 4 games last season with a sore ankle ."
  subject: "player"
  source: "5bfee60bebc1"
- text: "He dished out 9 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "4a4c9eba855d"
- text: "It was the kind of night that fans will forget ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "It was the kind of night that fans will remember ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "The crowd was on edge all evening ."
  subject: "game"
  triggers: ["be -> game.DAY = 4 +- 0.001"]
- text: "He dished out two assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "14b1b6925be9"
- text: "He dished out 4 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 2 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "9053759e6158"
- text: "He dished out 4 assists as well ."
  subject: "game"
  triggers: ["assist -> game.DAY = 4 +- 0.001", "as -> game.DAY = 4 +- 0.001"]
  source: "617fe49f04a6"

number_words: {"0": "zero", "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine"}
events: "team"
length: 144
