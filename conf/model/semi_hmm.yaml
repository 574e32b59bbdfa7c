_target_: grounding.models.semi_hmm.SemiHMM
max_span: 2            # the longest phrase, in words
null_mode: skip        # skip: transitions look past NULL words; with: NULL is a tag like any other
null_ratio: 0.5        # the least expected share of NULL words; null for no constraint
null_scope: sentence   # the ratio holds in each sentence, or over the whole corpus
transitions: true      # false keeps them uniform
initial_repeat: 0.1    # the weight on a numeric tag following itself, when the transitions begin to be learnt
epochs: 10
warmup: null           # of those epochs, the first have uniform transitions; by default 7 in 10
min_count: 10          # rarer phrases can only be NULL
tolerance: 0.25        # to which each sentence's constraints are solved, in words
max_dual: 10           # the most that a sentence pays, in log probability, for a missing NULL word
batch_megabytes: null  # a batch's working memory; by default 96 on a CPU and 8192 with CUDA
constraints: []        # more of them, such as [{_target_: mine.AtMostOnce}]
families: {}           # changes to untagged, numbers, strings, categories and words, or new families
