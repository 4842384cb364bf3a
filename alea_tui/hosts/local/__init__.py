"""What playing on one's own machine needs: its files, its terminal and its signals."""
