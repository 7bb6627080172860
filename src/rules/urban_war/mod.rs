//! Urban War.
