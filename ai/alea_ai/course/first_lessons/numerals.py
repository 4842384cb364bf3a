"""What the first lessons of the five games with numeral dice say alike."""

FACES = "Each die shows I, V or X: 1, 5 or 10."
FIRST_DIE = f"{FACES} You roll them one at a time. Roll the first."
SECOND_DIE = "X is 10. Your dice together spell one Roman numeral. Roll again, to raise it."
BUST = "No numeral has two V, or four I."
LONE_I = "A lone I is subtracted if it fell before the V (with no V, the last X)"
