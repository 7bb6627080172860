//! Void 1.1.
