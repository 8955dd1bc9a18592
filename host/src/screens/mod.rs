//! What the player sees. Screens draw on the same canvas as games do.
