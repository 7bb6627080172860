//! How a game ended.
