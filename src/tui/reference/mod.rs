//! The rules, for look-up.
