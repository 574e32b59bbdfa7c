"""Learn which words of a text express which cells of its tables, with no labels."""
