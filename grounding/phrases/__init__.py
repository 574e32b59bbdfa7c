"""The one account of what a phrase claims of a value, for alignment, checking and generation.

`meanings` holds and judges the claims. `learning` finds them by the tests of `significance`, on
the documents that `duplicates` takes for independent witnesses.
"""
