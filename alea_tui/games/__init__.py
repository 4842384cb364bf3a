"""How each game is drawn, and which keys make its moves. Begin with `registry`."""
