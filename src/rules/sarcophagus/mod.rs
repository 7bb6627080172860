//! Sarcophagus: Dust of Nations.
