path: null       # a file or RotoWire's folder; with none, the simulated league
format: null     # set by data=NAME; by default judged from the path
text: null       # the column that holds the text
texts: null      # in place of the corpus's own: one text, a line a document, or a folder of files
whole: null      # true if `texts` is one text about the whole file; by default judged from the two
columns: null    # those that are the data, as [name,price]; by default all but another text
id: null         # the column that names each document
language: null   # a code such as de; by default the run's, else en
schema: null     # a YAML file that corrects the inferred schema
table: null      # what tags call a spreadsheet's table; by default the run's, else record
sheet: null      # of a workbook; by default the first with the text column
separator: null  # of a CSV file; by default detected
encoding: null   # of text files, such as cp1250; by default detected
