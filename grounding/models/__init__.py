"""Models: emission families with a lattice, their training, saving and loading."""
