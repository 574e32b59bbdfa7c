# Predicts each number and name from its context, through the cell that it states.
_target_: grounding.models.contextual.Contextual
epochs: 14
width: 128           # hidden units
learning_rate: 0.01
dropout: 0.25
miswritten: 0.03     # the share of stated cells that the texts are expected to get wrong
