_target_: grounding.cli.logger.WandbLogger
project: grounding
entity: null    # the wandb team; by default your own
name: null      # by default the run folder's
group: null     # gathers the runs of a sweep
tags: null      # a list such as [baseline,small]
mode: null      # online or offline; by default as WANDB_MODE or `wandb offline` says, else online
labels: null    # FILE.jsonl of word labels, to score the trained model on
split: valid    # the split of RotoWire or the simulated league that the labels belong to
data: null      # or the file that they belong to; by default the training file
examples: 20    # training documents that are shown aligned
artifact: true  # upload the run folder
