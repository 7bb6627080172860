//! The settings file.

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::engine::Policy;
use crate::files::{self, Cause, FileError, Home};
use crate::tui::keys::Key;
use crate::tui::preferences::Preferences;
use crate::tui::screen::Context;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub screen: Preferences,
    /// The standing answer that each person begins a new game with.
    pub reactions: Policy,
    /// Pressing the first of a pair is as pressing the second.
    pub keys: Vec<(Key, Key)>,
}

impl Settings {
    /// With no file, the defaults.
    pub fn load(home: &Home) -> Result<Self, FileError> {
        match files::read_ron(&home.settings()) {
            Err(FileError {
                cause: Cause::Missing,
                ..
            }) => Ok(Self::default()),
            read => read,
        }
    }

    pub fn apply(&self, cx: &mut Context) {
        cx.set_preferences(self.screen);
        cx.stand_ins.clone_from(&self.keys);
    }

    pub(super) fn store(&self, home: &Home) -> anyhow::Result<()> {
        let layout = PrettyConfig::new();
        let text = files::ron_options().to_string_pretty(self, layout)?;
        Ok(files::write_text(&home.settings(), &(text + "\n"))?)
    }
}
