## Puzzles

