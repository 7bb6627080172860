//! Watching a game again.

use std::path::Path;

use super::screen::{AnyScreen, Context};

pub fn open(_save: &Path, _at: Option<usize>, _: &mut Context) -> anyhow::Result<AnyScreen> {
    anyhow::bail!("there is no replay viewer yet")
}
