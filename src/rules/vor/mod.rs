//! VOR: The Maelstrom.
