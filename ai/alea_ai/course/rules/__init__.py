"""Each game's rules of thumb.

A game's module has `RULES`, in the order of teaching, and `newcomer(game, state)`, the move of
somebody who has had no lesson. They are asked only where there is a choice. They give a legal move
for any options and seats, by sums that a person can do in their head.
"""
