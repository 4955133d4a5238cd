//! Other programs' game files.
