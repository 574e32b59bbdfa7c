"""What a text asserts, and the facts that each claim may mean."""
