"""What is typed at the table, through any front. It is made from declared verbs."""
