//! Building a force.
