# The pretrained model that reads any data by its headers, tuned on your texts.
_target_: grounding.open.OpenReader
encoder: null  # a name on the model hub, or a folder; by default the language's
