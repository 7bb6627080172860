//! The saved games.
