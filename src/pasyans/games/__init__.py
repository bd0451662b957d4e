"""What the engine knows of each game, with its weights and its WebAssembly builds."""
