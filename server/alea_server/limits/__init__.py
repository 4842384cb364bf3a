"""What limits are counted with: rates, and the addresses that they apply to."""
