"""Every process that the bots, the solvers and the tournaments start."""
