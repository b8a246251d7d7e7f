"""What a seat may do, what a move does, and who sees what. It names no rule: it asks the rules' book."""
