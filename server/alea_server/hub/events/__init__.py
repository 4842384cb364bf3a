"""Events: rounds of tables among many people. A class is one, with privacy and questions."""
