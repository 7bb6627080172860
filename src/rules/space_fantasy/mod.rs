//! Thomas B. de Mayo's space-fantasy rules.
