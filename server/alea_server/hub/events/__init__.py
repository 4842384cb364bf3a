"""Events: rounds of tables among many people, their dealing and their standings."""
