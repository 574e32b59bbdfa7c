_target_: grounding.models.liang.Liang
max_records: 8         # of one table in one sentence
null_ratio: null       # the least expected share of words in the null record or a null field
null_scope: sentence
epochs: 10
warmup: 5              # of those epochs, the first have uniform chains
min_count: 10
tolerance: 0.25
max_dual: 10
batch_megabytes: null
constraints: []
families: {}
