"""How alike two terms are: a file for each measure, their mix, and its tuning."""
