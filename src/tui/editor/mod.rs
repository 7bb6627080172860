//! Drawing a map.
