//! Choosing and keeping the preferences.

use super::preferences::Preferences;

pub fn load() -> Preferences {
    Preferences::default()
}
