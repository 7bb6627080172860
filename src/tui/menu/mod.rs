//! The main menu.

use super::screen::{AnyScreen, Context};

pub fn open(_: &mut Context) -> anyhow::Result<AnyScreen> {
    anyhow::bail!("there is no menu yet")
}
