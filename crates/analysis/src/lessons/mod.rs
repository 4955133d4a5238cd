//! Lessons, which are played on the board.
